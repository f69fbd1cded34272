version: 2
file: tests/goals.spec.ts
title: [ "wiki: reopens the first finished task" ]
calls:
  - call: act
    instruction: untick the first completed task on the board
    by: model
    steps:
      - do: uncheck
        on:
          - { rule: [ equal, [ column, Task ], [ nth, [ where, [ column, Task ], [ checked, [ column, Done ] ] ], 1 ] ] }
          - { role: checkbox }
        settled: true
        effects:
          - response: PUT /recipes/*/*/*
