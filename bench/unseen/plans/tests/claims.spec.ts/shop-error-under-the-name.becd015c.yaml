version: 2
file: tests/claims.spec.ts
title: [ "shop: error under the name" ]
calls:
  - call: assert
    instruction: the Name field is flagged as required, and no other field has an error
    by: model
    steps:
      - do: expectHolds
        says: the error shown for the control "Name:" contains the words "required" and the count of ((the error messages, where not (the error messages includes "Please correct"))) equals 1
        check: [ and, [ contains, [ error, [ control, "Name:" ] ], required ], [ equal, [ count, [ where, [ errors ], [ not, [ includes, [ errors ], Please correct ] ] ] ], 1 ] ]
