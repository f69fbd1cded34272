version: 2
file: tests/goals.spec.ts
title: [ "wiki: deletes a note" ]
calls:
  - call: act
    instruction: find the tiddler {note} and delete it
    by: model
    after: ztntfp
    steps:
      - do: fill
        on:
          - { selector: input.tc-tiny-gap-right, visible: true }
        value: "{note}"
      - do: press
        key: ArrowDown
      - do: press
        key: Enter
        afterRequests: true
        effects:
          - response: PUT /recipes/*/*/*
      - do: click
        on:
          - { rule: [ equal, [ like, section "tc-story-river" > article, h2.tc-title ], "{note}" ] }
          - { role: button, name: Edit this tiddler }
        settled: true
        effects:
          - response: PUT /recipes/*/*/*
          - reaction
      - do: click
        on:
          - { role: button, name: Delete this tiddler }
        effects:
          - dialog
      - do: acceptDialog
        effects:
          - response: PUT /recipes/default/tiddlers/*
          - reaction
