version: 2
file: tests/goals.spec.ts
title: [ "wiki: removes a tag" ]
calls:
  - call: act
    instruction: this task is no longer urgent, so take that tag off it and save
    by: model
    after: ztntfp
    steps:
      - do: click
        on:
          - { row: Urgent, anywhere: true }
          - { role: button, name: Edit this tiddler }
        effects:
          - response: PUT /recipes/default/tiddlers/*
          - reaction
      - do: click
        on:
          - { row: Urgent }
          - { selector: button:has(svg.tc-image-close-button) }
        effects:
          - response: PUT /recipes/default/tiddlers/*
      - do: click
        on:
          - { role: button, name: Confirm changes to this tiddler }
        afterRest: true
        effects:
          - response: PUT /recipes/default/tiddlers/*
          - reaction
