version: 2
file: _shapes
title: [ I get rid of the book that has no copies left ]
calls:
  - call: act
    instruction: I get rid of the book that has no copies left
    by: model
    steps:
      - do: click
        on:
          - { rule: [ equal, [ column, copies ], 0 ] }
          - { role: link, name: Delete }
        settled: true
        effects:
          - navigation: "**"
      - do: click
        on:
          - { role: button, name: Delete }
        effects:
          - navigation: /*/content/
