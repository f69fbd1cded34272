version: 2
file: tests/claims.spec.ts
title: [ "db: no suspended member in a city" ]
calls:
  - call: assert
    instruction: nobody from {city} is suspended
    by: model
    steps:
      - do: expectHolds
        says: in no row (the "city" column equals "{city}" and the "status" column equals "suspended")
        check: [ none, [ and, [ equal, [ column, city ], "{city}" ], [ equal, [ column, status ], suspended ] ] ]
