version: 2
file: tests/claims.spec.ts
title: [ "shop: filter shows only pending orders" ]
calls:
  - call: assert
    instruction: every order in the list is pending
    by: model
    steps:
      - do: expectHolds
        says: in every row, and there is one, the "Status" column equals "Pending"
        check: [ every, [ equal, [ column, Status ], Pending ] ]
