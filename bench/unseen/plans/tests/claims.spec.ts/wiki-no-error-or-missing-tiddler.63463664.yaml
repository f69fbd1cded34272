version: 2
file: tests/claims.spec.ts
title: [ "wiki: no error or missing tiddler" ]
calls:
  - call: assert
    instruction: none of the open tiddlers is missing or shows an error
    by: model
    steps:
      - do: expectHolds
        says: the number of the error messages equals 0 and not (all the text includes "Missing tiddler")
        check: [ and, [ equal, [ count, [ errors ] ], 0 ], [ not, [ includes, [ texts ], Missing tiddler ] ] ]
