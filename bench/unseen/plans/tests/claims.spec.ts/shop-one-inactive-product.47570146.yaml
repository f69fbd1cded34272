version: 2
file: tests/claims.spec.ts
title: [ "shop: one inactive product" ]
calls:
  - call: assert
    instruction: exactly one product has a red cross in the Active column
    by: model
    steps:
      - do: expectHolds
        says: the count of ((the "Name" column, where the icon of the "Active" column equals "False")) equals 1
        check: [ equal, [ count, [ where, [ column, Name ], [ equal, [ icon, [ column, Active ] ], "False" ] ] ], 1 ]
