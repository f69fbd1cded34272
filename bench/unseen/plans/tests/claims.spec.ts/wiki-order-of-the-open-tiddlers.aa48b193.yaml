version: 2
file: tests/claims.spec.ts
title: [ "wiki: order of the open tiddlers" ]
calls:
  - call: assert
    instruction: the tiddler titled exactly "Meeting notes" is open above "Book venue"
    by: model
    steps:
      - do: expectHolds
        says: item 1 of (the part "h2.tc-title" of each item in "section \"tc-story-river\" > article", where (the part "h2.tc-title" of each item in "section \"tc-story-river\" > article" equals "Meeting notes" or the part "h2.tc-title" of each item in "section \"tc-story-river\" > article" equals "Book venue")) equals "Meeting notes" and in some row the part "h2.tc-title" of each item in "section \"tc-story-river\" > article" equals "Book venue"
        check: [ and, [ equal, [ nth, [ where, [ like, section "tc-story-river" > article, h2.tc-title ], [ or, [ equal, [ like, section "tc-story-river" > article, h2.tc-title ], Meeting notes ], [ equal, [ like, section "tc-story-river" > article, h2.tc-title ], Book venue ] ] ], 1 ], Meeting notes ], [ some, [ equal, [ like, section "tc-story-river" > article, h2.tc-title ], Book venue ] ] ]
