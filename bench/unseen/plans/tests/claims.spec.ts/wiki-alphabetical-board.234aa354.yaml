version: 2
file: tests/claims.spec.ts
title: [ "wiki: alphabetical board" ]
calls:
  - call: assert
    instruction: the tasks on the board are in alphabetical order
    by: model
    steps:
      - do: expectHolds
        says: the "Task" column is sorted "ascending"
        check: [ sorted, [ column, Task ], ascending ]
