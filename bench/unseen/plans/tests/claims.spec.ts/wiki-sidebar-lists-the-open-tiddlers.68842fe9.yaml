version: 2
file: tests/claims.spec.ts
title: [ "wiki: sidebar lists the open tiddlers" ]
calls:
  - call: assert
    instruction: the Open tab in the sidebar lists the same tiddlers that are open on the left
    by: model
    steps:
      - do: expectHolds
        says: the count of ((the part "a.tc-tiddlylink" of each item in "div \"tc-sidebar-tab-open\" > div", where not (the part "a.tc-tiddlylink" of each item in "div \"tc-sidebar-tab-open\" > div" is empty))) equals the number of the part "h2.tc-title" of each item in "section \"tc-story-river\" > article" and in every row, and there is one, (the part "a.tc-tiddlylink" of each item in "div \"tc-sidebar-tab-open\" > div", where not (the part "a.tc-tiddlylink" of each item in "div \"tc-sidebar-tab-open\" > div" is empty)) equals the part "h2.tc-title" of each item in "section \"tc-story-river\" > article"
        check: [ and, [ equal, [ count, [ where, [ like, div "tc-sidebar-tab-open" > div, a.tc-tiddlylink ], [ not, [ empty, [ like, div "tc-sidebar-tab-open" > div, a.tc-tiddlylink ] ] ] ] ], [ count, [ like, section "tc-story-river" > article, h2.tc-title ] ] ], [ every, [ equal, [ where, [ like, div "tc-sidebar-tab-open" > div, a.tc-tiddlylink ], [ not, [ empty, [ like, div "tc-sidebar-tab-open" > div, a.tc-tiddlylink ] ] ] ], [ like, section "tc-story-river" > article, h2.tc-title ] ] ] ]
