version: 2
file: tests/claims.spec.ts
title: [ "shop: dearest product" ]
calls:
  - call: assert
    instruction: "{product} is the most expensive product"
    by: model
    steps:
      - do: expectHolds
        says: the number in the "Price" cell of the "{product}" row equals the greatest of the "Price" column
        check: [ equal, [ number, [ cell, "{product}", Price ] ], [ max, [ column, Price ] ] ]
