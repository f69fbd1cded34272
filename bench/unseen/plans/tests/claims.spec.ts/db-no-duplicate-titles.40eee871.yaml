version: 2
file: tests/claims.spec.ts
title: [ "db: no duplicate titles" ]
calls:
  - call: assert
    instruction: no title appears twice in the table
    by: model
    steps:
      - do: expectHolds
        says: the "title" column has no value twice
        check: [ unique, [ column, title ] ]
