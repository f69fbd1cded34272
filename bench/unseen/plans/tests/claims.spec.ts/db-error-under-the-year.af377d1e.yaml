version: 2
file: tests/claims.spec.ts
title: [ "db: error under the year" ]
calls:
  - call: assert
    instruction: a validation error is shown under the year field
    by: model
    steps:
      - do: expectHolds
        says: not (the error shown for the control "year" is empty)
        check: [ not, [ empty, [ error, [ control, year ] ] ] ]
