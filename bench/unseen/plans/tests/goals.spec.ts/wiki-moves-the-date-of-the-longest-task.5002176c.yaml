version: 2
file: tests/goals.spec.ts
title: [ "wiki: moves the date of the longest task" ]
calls:
  - call: act
    instruction: move the due date of the task with the most hours to {due}
    by: model
    after: ztntfp
    steps:
      - do: click
        on:
          - { rule: [ greatest, [ column, Hours ] ] }
          - { selector: a.tc-tiddlylink, visible: true }
        settled: true
        effects:
          - response: PUT /recipes/*/*/*
      - do: click
        on:
          - { list: section "tc-story-river" > article, position: -1 }
          - { role: button, name: Edit this tiddler }
        settled: true
        effects:
          - response: PUT /recipes/*/*/*
          - reaction
      - do: fill
        on:
          - { row: due, column: 1 }
          - { role: textbox, name: field value }
        value: "{due}"
        effects:
          - response: PUT /recipes/*/*/*
      - do: click
        on:
          - { role: button, name: Confirm changes to this tiddler }
        afterRest: true
        effects:
          - response: PUT /recipes/default/tiddlers/*
          - reaction
