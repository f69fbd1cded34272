version: 2
file: tests/goals.spec.ts
title: [ "wiki: ticks off a task" ]
calls:
  - call: act
    instruction: mark {task} as done on the board
    by: model
    steps:
      - do: check
        on:
          - { row: "{task}", column: Task }
          - { role: checkbox }
        effects:
          - response: PUT /recipes/*/*/*
