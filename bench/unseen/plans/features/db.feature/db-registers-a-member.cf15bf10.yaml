version: 2
file: features/db.feature
title: [ "db: registers a member" ]
calls:
  - call: act
    instruction: I register "{s1}" from "{s2}" as an active member with the email "{s3}" and fines of 0
    by: model
    after: ztntfp
    steps:
      - do: click
        on:
          - { role: link, name: members }
        effects:
          - navigation: /members/
      - do: click
        on:
          - { list: ul "nav" > listitem, position: 4, among: 1mjl606 }
          - { role: link, name: Insert }
        settled: true
        effects:
          - navigation: "**"
      - do: fill
        on:
          - { role: textbox, name: name }
        value: "{s1}"
      - do: fill
        on:
          - { role: textbox, name: email }
        value: "{s3}"
      - do: fill
        on:
          - { role: textbox, name: city }
        value: "{s2}"
      - do: fill
        on:
          - { role: textbox, name: status }
        value: active
      - do: fill
        on:
          - { role: textbox, name: fines }
        value: "0"
      - do: click
        on:
          - { role: button, name: Insert }
        effects:
          - navigation: "**"
  - call: assert
    instruction: I should see "Successfully inserted record"
    by: literal
    steps:
      - do: expectText
        text: Successfully inserted record
