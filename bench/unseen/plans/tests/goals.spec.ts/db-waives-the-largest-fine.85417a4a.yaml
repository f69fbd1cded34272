version: 2
file: tests/goals.spec.ts
title: [ "db: waives the largest fine" ]
calls:
  - call: act
    instruction: find the member who owes the most in fines and reset their fines to 0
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
          - { list: ul "nav" > listitem, position: 2, among: 1mjl606 }
          - { role: link, name: Content }
        settled: true
        effects:
          - navigation: "**"
      - do: click
        on:
          - { rule: [ greatest, [ column, fines ] ] }
          - { role: link, name: Edit }
        settled: true
        effects:
          - navigation: "**"
      - do: check
        on:
          - { row: fines }
          - { role: checkbox, name: Allow updating this column. }
      - do: fill
        on:
          - { role: textbox, name: fines }
        value: "0"
      - do: click
        on:
          - { role: button, name: Update }
        effects:
          - navigation: /*/*/
