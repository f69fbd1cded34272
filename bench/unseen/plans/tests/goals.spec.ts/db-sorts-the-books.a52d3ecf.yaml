version: 2
file: tests/goals.spec.ts
title: [ "db: sorts the books" ]
calls:
  - call: act
    instruction: sort the books so that the most expensive comes first
    by: model
    after: ztntfp
    steps:
      - do: click
        on:
          - { role: link, name: price }
        effects:
          - navigation: /books/content/
      - do: click
        on:
          - { role: link, name: price▼ }
        effects:
          - navigation: /books/content/
