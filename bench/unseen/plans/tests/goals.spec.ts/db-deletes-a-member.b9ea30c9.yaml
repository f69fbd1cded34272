version: 2
file: tests/goals.spec.ts
title: [ "db: deletes a member" ]
calls:
  - call: act
    instruction: remove {member} from the members
    by: model
    after: ztntfp
    steps:
      - do: click
        on:
          - { row: "{member}", column: name }
          - { role: link, name: Delete }
        effects:
          - navigation: "**"
      - do: click
        on:
          - { role: button, name: Delete }
        effects:
          - navigation: /*/content/
