version: 2
file: tests/goals.spec.ts
title: [ "shop: logs in" ]
calls:
  - call: act
    instruction: sign in to the admin as {user} with the password {password}
    by: model
    after: ztntfp
    steps:
      - do: fill
        on:
          - { role: textbox, name: "Username:" }
        value: "{user}"
      - do: fill
        on:
          - { role: textbox, name: "Password:" }
        value: "{password}"
      - do: click
        on:
          - { role: button, name: Log in }
        effects:
          - navigation: "**"
