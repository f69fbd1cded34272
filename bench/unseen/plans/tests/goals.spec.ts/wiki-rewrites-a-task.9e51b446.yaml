version: 2
file: tests/goals.spec.ts
title: [ "wiki: rewrites a task" ]
calls:
  - call: act
    instruction: open {task} and replace its text with {text}, then save
    by: model
    after: ztntfp
    steps:
      - do: click
        on:
          - { row: "{task}", column: Task }
          - { role: link, name: "{task}" }
        effects:
          - response: PUT /recipes/*/*/*
      - do: click
        on:
          - { rule: [ equal, [ like, section "tc-story-river" > article, h2.tc-title ], "{task}" ] }
          - { role: button, name: Edit this tiddler }
        settled: true
        effects:
          - response: PUT /recipes/*/*/*
          - reaction
      - do: fill
        on:
          - { selector: iframe.tc-edit-texteditor, visible: true, frame: true }
          - { role: textbox, name: Type the text for this tiddler }
        value: "{text}"
        effects:
          - response: PUT /recipes/*/*/*
          - reaction
      - do: click
        on:
          - { role: button, name: Confirm changes to this tiddler }
        afterRest: true
        effects:
          - response: PUT /recipes/default/tiddlers/*
          - reaction
