version: 2
file: tests/claims.spec.ts
title: [ "shop: total of the paid orders" ]
calls:
  - call: assert
    instruction: the paid orders add up to 402.50
    by: model
    steps:
      - do: expectHolds
        says: the sum of (the "Total" column, where the "Status" column equals "Paid") equals 402.5
        check: [ equal, [ sum, [ where, [ column, Total ], [ equal, [ column, Status ], Paid ] ] ], 402.5 ]
