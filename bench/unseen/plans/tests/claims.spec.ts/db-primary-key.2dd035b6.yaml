version: 2
file: tests/claims.spec.ts
title: [ "db: primary key" ]
calls:
  - call: assert
    instruction: in the list of columns, id is the only one ticked as a primary key
    by: model
    steps:
      - do: expectHolds
        says: the "Primary key" cell of the "id" row equals "✓" and the count of ((the "Column" column, where the "Primary key" column equals "✓")) equals 1
        check: [ and, [ equal, [ cell, id, Primary key ], ✓ ], [ equal, [ count, [ where, [ column, Column ], [ equal, [ column, Primary key ], ✓ ] ] ], 1 ] ]
