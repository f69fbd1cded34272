version: 2
file: tests/claims.spec.ts
title: [ "shop: sorted by price" ]
calls:
  - call: assert
    instruction: the products are listed from cheapest to most expensive
    by: model
    steps:
      - do: expectHolds
        says: the number in the "Price" column is sorted "ascending"
        check: [ sorted, [ number, [ column, Price ] ], ascending ]
