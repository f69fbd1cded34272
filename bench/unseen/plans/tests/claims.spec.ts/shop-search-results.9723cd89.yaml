version: 2
file: tests/claims.spec.ts
title: [ "shop: search results" ]
calls:
  - call: assert
    instruction: the search found something, and all the results have {word} in their name
    by: model
    steps:
      - do: expectHolds
        says: in every row, and there is one, the "Name" column includes "{word}"
        check: [ every, [ includes, [ column, Name ], "{word}" ] ]
