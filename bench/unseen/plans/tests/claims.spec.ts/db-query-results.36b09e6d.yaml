version: 2
file: tests/claims.spec.ts
title: [ "db: query results" ]
calls:
  - call: assert
    instruction: all the books that the query returned cost less than 10
    by: model
    steps:
      - do: expectHolds
        says: in every row, and there is one, the "price" column is less than 10
        check: [ every, [ less, [ column, price ], 10 ] ]
