version: 2
file: tests/claims.spec.ts
title: [ "db: sum of the copies" ]
calls:
  - call: assert
    instruction: the library holds 21 copies in total
    by: model
    steps:
      - do: expectHolds
        says: the sum of the "copies" column equals 21
        check: [ equal, [ sum, [ column, copies ] ], 21 ]
