version: 2
file: tests/claims.spec.ts
title: [ "wiki: editor is filled in" ]
calls:
  - call: assert
    instruction: the tiddler is in edit mode and its owner field is set to Paul
    by: model
    steps:
      - do: expectHolds
        says: the control "Confirm changes to this tiddler" is there and the value of "field value" in the "owner" row equals "Paul"
        check: [ and, [ present, [ control, Confirm changes to this tiddler ] ], [ equal, [ value, field value, [ row, owner ] ], Paul ] ]
