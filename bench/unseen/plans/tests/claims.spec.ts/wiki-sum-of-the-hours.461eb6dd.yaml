version: 2
file: tests/claims.spec.ts
title: [ "wiki: sum of the hours" ]
calls:
  - call: assert
    instruction: the hours on the board come to 20 altogether
    by: model
    steps:
      - do: expectHolds
        says: the sum of the "Hours" column equals 20
        check: [ equal, [ sum, [ column, Hours ] ], 20 ]
