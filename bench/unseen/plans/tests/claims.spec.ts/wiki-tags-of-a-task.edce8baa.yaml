version: 2
file: tests/claims.spec.ts
title: [ "wiki: tags of a task" ]
calls:
  - call: assert
    instruction: the Print flyers tiddler is tagged both Task and Urgent
    by: model
    steps:
      - do: expectHolds
        says: the control "Task" in the "Print flyers" section is there and the control "Urgent" in the "Print flyers" section is there
        check: [ and, [ present, [ control, Task, [ section, Print flyers ] ] ], [ present, [ control, Urgent, [ section, Print flyers ] ] ] ]
