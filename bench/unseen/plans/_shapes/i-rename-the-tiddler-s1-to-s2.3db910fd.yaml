version: 2
file: _shapes
title: [ 'I rename the tiddler "{s1}" to "{s2}"' ]
calls:
  - call: act
    instruction: I rename the tiddler "{s1}" to "{s2}"
    by: model
    steps:
      - do: fill
        on:
          - { selector: input.tc-tiny-gap-right, visible: true }
        value: "{s1}"
      - do: click
        on:
          - { rule: [ equal, [ like, div "tc-search-results" > p, a.tc-tiddlylink:1 ], "{s1}" ], position: 1 }
          - { role: link, name: "{s1}" }
        settled: true
        effects:
          - response: PUT /recipes/*/*/*
      - do: click
        on:
          - { section: "{s1}" }
          - { role: button, name: Edit this tiddler }
        afterRest: true
        effects:
          - response: PUT /recipes/*/*/*
          - reaction
      - do: fill
        on:
          - { called: "Draft of '{s1}'", kind: field, to: inspect, partial: true }
        value: "{s2}"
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
