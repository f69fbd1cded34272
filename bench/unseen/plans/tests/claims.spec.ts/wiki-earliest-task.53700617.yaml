version: 2
file: tests/claims.spec.ts
title: [ "wiki: earliest task" ]
calls:
  - call: assert
    instruction: Book venue has the earliest due date of all the tasks
    by: model
    steps:
      - do: expectHolds
        says: the date in the "Due" cell of the "Book venue" row equals the least of the date in the "Due" column
        check: [ equal, [ date, [ cell, Book venue, Due ] ], [ min, [ date, [ column, Due ] ] ] ]
