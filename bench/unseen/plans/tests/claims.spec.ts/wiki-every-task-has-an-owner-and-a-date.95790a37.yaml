version: 2
file: tests/claims.spec.ts
title: [ "wiki: every task has an owner and a date" ]
calls:
  - call: assert
    instruction: every task has an owner and a due date
    by: model
    steps:
      - do: expectHolds
        says: in every row, and there is one, not (the "Owner" column is empty) and in every row, and there is one, the date in the "Due" column is greater than 0
        check: [ and, [ every, [ not, [ empty, [ column, Owner ] ] ] ], [ every, [ greater, [ date, [ column, Due ] ], 0 ] ] ]
