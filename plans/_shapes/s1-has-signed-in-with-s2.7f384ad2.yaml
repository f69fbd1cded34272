version: 2
file: _shapes
title: [ '"{s1}" has signed in with "{s2}"' ]
calls:
  - call: act
    instruction: '"{s1}" has signed in with "{s2}"'
    secrets: [ s2 ]
    by: model
    steps:
      - do: fill
        on:
          - { role: textbox, name: Username }
        value: "{s1}"
      - do: fill
        on:
          - { role: textbox, name: Password }
        value: "{s2}"
      - do: click
        on:
          - { role: button, name: Sign in }
        effects:
          - response: POST /api/login
