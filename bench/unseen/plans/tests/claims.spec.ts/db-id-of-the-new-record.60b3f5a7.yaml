version: 2
file: tests/claims.spec.ts
title: [ "db: id of the new record" ]
calls:
  - call: assert
    instruction: a success message gives the number of the new record
    by: model
    steps:
      - do: expectHolds
        says: the element "div.alert" contains the words "Successfully inserted record" and the number in the part of the element "div.alert" that fits "[0-9]+" equals the greatest of the number in the "id" column
        check: [ and, [ contains, [ at, div.alert ], Successfully inserted record ], [ equal, [ number, [ part, [ at, div.alert ], "[0-9]+" ] ], [ max, [ number, [ column, id ] ] ] ] ]
        brief: true
