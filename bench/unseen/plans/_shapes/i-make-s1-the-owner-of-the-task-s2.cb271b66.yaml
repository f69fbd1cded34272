version: 2
file: _shapes
title: [ 'I make "{s1}" the owner of the task "{s2}"' ]
calls:
  - call: act
    instruction: I make "{s1}" the owner of the task "{s2}"
    by: model
    steps:
      - do: click
        on:
          - { row: "{s2}", column: Task }
          - { role: link, name: "{s2}" }
        effects:
          - response: PUT /recipes/*/*/*
      - do: click
        on:
          - { rule: [ equal, [ like, section "tc-story-river" > article, h2.tc-title ], "{s2}" ] }
          - { role: button, name: Edit this tiddler }
        settled: true
        effects:
          - response: PUT /recipes/*/*/*
          - reaction
      - do: fill
        on:
          - { row: owner, column: 1 }
          - { role: textbox, name: field value }
        value: "{s1}"
        effects:
          - response: PUT /recipes/*/*/*
      - do: click
        on:
          - { role: button, name: Confirm changes to this tiddler }
        effects:
          - response: PUT /recipes/default/tiddlers/*
          - reaction
