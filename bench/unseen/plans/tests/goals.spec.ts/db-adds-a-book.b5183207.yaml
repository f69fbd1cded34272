version: 2
file: tests/goals.spec.ts
title: [ "db: adds a book" ]
calls:
  - call: act
    instruction: add the book {title} by {author}, published in {year}, with 2 copies at 8.50
    by: model
    after: ztntfp
    steps:
      - do: click
        on:
          - { list: ul "nav" > listitem, position: 4, among: 1mjl606 }
          - { role: link, name: Insert }
        settled: true
        effects:
          - navigation: "**"
      - do: fill
        on:
          - { role: textbox, name: title }
        value: "{title}"
      - do: fill
        on:
          - { role: textbox, name: author }
        value: "{author}"
      - do: fill
        on:
          - { role: textbox, name: year }
        value: "{year}"
      - do: fill
        on:
          - { role: textbox, name: price }
        value: "8.50"
      - do: fill
        on:
          - { role: textbox, name: copies }
        value: "2"
      - do: click
        on:
          - { role: button, name: Insert }
        effects:
          - navigation: "**"
