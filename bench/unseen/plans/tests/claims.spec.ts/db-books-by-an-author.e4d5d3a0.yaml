version: 2
file: tests/claims.spec.ts
title: [ "db: books by an author" ]
calls:
  - call: assert
    instruction: there are exactly two books by {author}
    by: model
    steps:
      - do: expectHolds
        says: the count of ((the "title" column, where the "author" column equals "{author}")) equals 2
        check: [ equal, [ count, [ where, [ column, title ], [ equal, [ column, author ], "{author}" ] ] ], 2 ]
