version: 2
file: tests/claims.spec.ts
title: [ "db: red drop tab" ]
calls:
  - call: assert
    instruction: Drop is the only tab in red
    by: model
    steps:
      - do: expectHolds
        says: the colour of the control "Drop" equals "red" and not ((the colour of the control "Structure" equals "red" or the colour of the control "Content" equals "red" or the colour of the control "Query" equals "red" or the colour of the control "Insert" equals "red" or the colour of the control "Import" equals "red" or the colour of the control "Export" equals "red"))
        check: [ and, [ equal, [ colour, [ control, Drop ] ], red ], [ not, [ or, [ equal, [ colour, [ control, Structure ] ], red ], [ equal, [ colour, [ control, Content ] ], red ], [ equal, [ colour, [ control, Query ] ], red ], [ equal, [ colour, [ control, Insert ] ], red ], [ equal, [ colour, [ control, Import ] ], red ], [ equal, [ colour, [ control, Export ] ], red ] ] ] ]
