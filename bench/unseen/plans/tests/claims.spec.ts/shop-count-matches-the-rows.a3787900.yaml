version: 2
file: tests/claims.spec.ts
title: [ "shop: count matches the rows" ]
calls:
  - call: assert
    instruction: the product count under the table matches the number of rows
    by: model
    steps:
      - do: expectHolds
        says: the number in the element "p.paginator" equals the number of the "Name" column
        check: [ equal, [ number, [ at, p.paginator ] ], [ count, [ column, Name ] ] ]
