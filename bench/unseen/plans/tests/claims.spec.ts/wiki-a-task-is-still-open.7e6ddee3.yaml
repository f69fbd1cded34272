version: 2
file: tests/claims.spec.ts
title: [ "wiki: a task is still open" ]
calls:
  - call: assert
    instruction: "{task} is on the board and has not been ticked off yet"
    by: model
    steps:
      - do: expectHolds
        says: not (the "Done" cell of the "{task}" row is checked)
        check: [ not, [ checked, [ cell, "{task}", Done ] ] ]
