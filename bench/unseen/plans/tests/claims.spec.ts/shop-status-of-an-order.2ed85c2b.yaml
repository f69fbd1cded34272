version: 2
file: tests/claims.spec.ts
title: [ "shop: status of an order" ]
calls:
  - call: assert
    instruction: the order from {customer} has been shipped
    by: model
    steps:
      - do: expectHolds
        says: the "Status" cell of the "{customer}" row equals "Shipped"
        check: [ equal, [ cell, "{customer}", Status ], Shipped ]
