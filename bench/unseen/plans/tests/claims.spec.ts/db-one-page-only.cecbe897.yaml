version: 2
file: tests/claims.spec.ts
title: [ "db: one page only" ]
calls:
  - call: assert
    instruction: the pager shows that there is just one page of results
    by: model
    steps:
      - do: expectHolds
        says: the value of "Page" equals "1 / 1"
        check: [ equal, [ value, Page ], 1 / 1 ]
