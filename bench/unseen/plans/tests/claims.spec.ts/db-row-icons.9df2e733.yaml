version: 2
file: tests/claims.spec.ts
title: [ "db: row icons" ]
calls:
  - call: assert
    instruction: every row has both an edit icon and a delete icon
    by: model
    steps:
      - do: expectHolds
        says: the number of the part "td a:3" of each item in "table of author, copies, id" equals the number of the "title" column and the number of the part "td a:4" of each item in "table of author, copies, id" equals the number of the "title" column and in every row, and there is one, the part "td a:3" of each item in "table of author, copies, id" equals "Edit" and in every row, and there is one, the part "td a:4" of each item in "table of author, copies, id" equals "Delete"
        check: [ and, [ equal, [ count, [ like, "table of author, copies, id", td a:3 ] ], [ count, [ column, title ] ] ], [ equal, [ count, [ like, "table of author, copies, id", td a:4 ] ], [ count, [ column, title ] ] ], [ every, [ equal, [ like, "table of author, copies, id", td a:3 ], Edit ] ], [ every, [ equal, [ like, "table of author, copies, id", td a:4 ], Delete ] ] ]
