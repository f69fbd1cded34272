version: 2
file: tests/goals.spec.ts
title: [ "wiki: writes a note" ]
calls:
  - call: act
    instruction: create a tiddler titled {title} that says {text} and save it
    by: model
    after: ztntfp
    steps:
      - do: click
        on:
          - { role: button, name: new tiddler }
        effects:
          - response: PUT /recipes/default/tiddlers/*
          - reaction
      - do: fill
        on:
          - { called: Draft of 'New Tiddler', kind: field, to: inspect, partial: true }
        value: "{title}"
        effects:
          - response: PUT /recipes/*/*/*
      - do: fill
        on:
          - { selector: iframe.tc-edit-texteditor, visible: true, frame: true }
          - { role: textbox, name: Type the text for this tiddler }
        value: "{text}"
        afterRest: true
        effects:
          - response: PUT /recipes/*/*/*
      - do: click
        on:
          - { role: button, name: Confirm changes to this tiddler }
        afterRest: true
        effects:
          - response: PUT /recipes/default/tiddlers/*
          - reaction
