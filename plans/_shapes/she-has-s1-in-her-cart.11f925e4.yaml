version: 2
file: _shapes
title: [ 'she has "{s1}" in her cart' ]
calls:
  - call: act
    instruction: she has "{s1}" in her cart
    by: model
    steps:
      - do: click
        on:
          - { row: "{s1}" }
          - { role: button, name: Add to cart }
        effects:
          - response: POST /api/add
