version: 2
file: tests/claims.spec.ts
title: [ "shop: no negative stock" ]
calls:
  - call: assert
    instruction: no product has negative stock
    by: model
    steps:
      - do: expectHolds
        says: in no row the "Stock" column is less than 0
        check: [ none, [ less, [ column, Stock ], 0 ] ]
