version: 2
file: features/shop.feature
title: [ "shop: takes an order" ]
calls:
  - call: act
    instruction: I record a pending order "{s1}" for "{s2}" with a total of "{s3}", placed on "{s4}"
    by: model
    after: ztntfp
    steps:
      - do: click
        on:
          - { rule: [ equal, [ like, table > row, th a, [ section, Shop ] ], Orders ] }
          - { role: link, name: Add }
        settled: true
        effects:
          - navigation: "**"
      - do: fill
        on:
          - { role: textbox, name: "Reference:" }
        value: "{s1}"
      - do: fill
        on:
          - { role: textbox, name: "Customer:" }
        value: "{s2}"
      - do: select
        on:
          - { role: combobox, name: "Status:" }
        option: Pending
      - do: fill
        on:
          - { role: spinbutton, name: "Total:" }
        value: "{s3}"
      - do: fill
        on:
          - { role: textbox, name: "Placed:" }
        value: "{s4}"
      - do: click
        on:
          - { role: button, name: Save }
        effects:
          - navigation: "**"
  - call: assert
    instruction: I should see "was added successfully"
    by: literal
    steps:
      - do: expectText
        text: was added successfully
