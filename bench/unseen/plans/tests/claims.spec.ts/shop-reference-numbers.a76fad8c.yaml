version: 2
file: tests/claims.spec.ts
title: [ "shop: reference numbers" ]
calls:
  - call: assert
    instruction: each order has a reference of the form ORD- followed by four digits
    by: model
    steps:
      - do: expectHolds
        says: in every row, and there is one, the "Reference" column fits the pattern "^ORD-[0-9]{{4}$"
        check: [ every, [ matches, [ column, Reference ], "^ORD-[0-9]{{4}$" ] ]
