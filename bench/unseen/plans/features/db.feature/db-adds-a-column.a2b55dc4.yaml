version: 2
file: features/db.feature
title: [ "db: adds a column" ]
calls:
  - call: act
    instruction: I give the books table a new text column called "{s1}"
    by: model
    after: ztntfp
    steps:
      - do: click
        on:
          - { list: ul "nav" > listitem, position: 1, among: 1mjl606 }
          - { role: link, name: Structure }
        settled: true
        effects:
          - navigation: "**"
      - do: click
        on:
          - { role: link, name: + Add column }
        effects:
          - navigation: /*/add-column/
      - do: fill
        on:
          - { role: textbox, name: Column name }
        value: "{s1}"
      - do: select
        on:
          - { role: combobox, name: Column type }
        option: TEXT
      - do: click
        on:
          - { role: button, name: Add column }
        effects:
          - navigation: "**"
  - call: assert
    instruction: I should see "was added successfully"
    by: literal
    steps:
      - do: expectText
        text: was added successfully
