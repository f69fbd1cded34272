version: 2
file: tests/claims.spec.ts
title: [ "wiki: search suggestions" ]
calls:
  - call: assert
    instruction: the search dropdown offers a tiddler named exactly {title}
    by: model
    steps:
      - do: expectHolds
        says: in some row the part "a.tc-tiddlylink:1" of each item in "div \"tc-search-results\" > p" equals "{title}"
        check: [ some, [ equal, [ like, div "tc-search-results" > p, a.tc-tiddlylink:1 ], "{title}" ] ]
