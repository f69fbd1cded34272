version: 2
file: tests/claims.spec.ts
title: [ "db: newest first" ]
calls:
  - call: assert
    instruction: the books are ordered by year, newest first
    by: model
    steps:
      - do: expectHolds
        says: the number in the "year" column is sorted "descending"
        check: [ sorted, [ number, [ column, year ] ], descending ]
