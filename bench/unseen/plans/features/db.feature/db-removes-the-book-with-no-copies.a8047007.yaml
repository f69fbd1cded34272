version: 2
file: features/db.feature
title: [ "db: removes the book with no copies" ]
calls:
  - call: act
    instruction: I get rid of the book that has no copies left
    by: model
    after: ztntfp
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
  - call: assert
    instruction: I should see "Successfully deleted"
    by: literal
    steps:
      - do: expectText
        text: Successfully deleted
