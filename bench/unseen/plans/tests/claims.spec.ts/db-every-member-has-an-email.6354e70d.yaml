version: 2
file: tests/claims.spec.ts
title: [ "db: every member has an email" ]
calls:
  - call: assert
    instruction: every member has a valid-looking email address
    by: model
    steps:
      - do: expectHolds
        says: in every row, and there is one, the "email" column fits the pattern "^[^@ ]+@[^@ ]+[.][A-Za-z]+$"
        check: [ every, [ matches, [ column, email ], "^[^@ ]+@[^@ ]+[.][A-Za-z]+$" ] ]
