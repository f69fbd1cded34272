version: 2
file: tests/claims.spec.ts
title: [ "wiki: two tasks done" ]
calls:
  - call: assert
    instruction: exactly two tasks are ticked as done
    by: model
    steps:
      - do: expectHolds
        says: the count of ((the "Task" column, where the "Done" column is checked)) equals 2
        check: [ equal, [ count, [ where, [ column, Task ], [ checked, [ column, Done ] ] ] ], 2 ]
