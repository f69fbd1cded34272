version: 2
file: tests/claims.spec.ts
title: [ "wiki: yellow tags" ]
calls:
  - call: assert
    instruction: all the tags are shown as yellow pills
    by: model
    steps:
      - do: expectHolds
        says: in every row, and there is one, the colour of each element "span.tc-tag-label" equals "yellow"
        check: [ every, [ equal, [ colour, [ all, span.tc-tag-label ] ], yellow ] ]
