version: 2
file: tests/goals.spec.ts
title: [ "db: changes the email of the third member" ]
calls:
  - call: act
    instruction: change the email address of the third member in the list to {email}
    by: model
    after: ztntfp
    steps:
      - do: click
        on:
          - { list: "table of city, email, fines", position: 3 }
          - { role: link, name: Edit }
        settled: true
        effects:
          - navigation: "**"
      - do: check
        on:
          - { row: email }
          - { role: checkbox, name: Allow updating this column. }
      - do: fill
        on:
          - { role: textbox, name: email }
        value: "{email}"
      - do: click
        on:
          - { role: button, name: Update }
        effects:
          - navigation: "**"
