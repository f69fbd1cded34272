version: 2
file: tests/claims.spec.ts
title: [ "shop: form of an active product" ]
calls:
  - call: assert
    instruction: the form shows an active product in the Lighting category
    by: model
    steps:
      - do: expectHolds
        says: the control "Active" is checked and the value of "Category:" equals "Lighting"
        check: [ and, [ checked, [ control, Active ] ], [ equal, [ value, "Category:" ], Lighting ] ]
