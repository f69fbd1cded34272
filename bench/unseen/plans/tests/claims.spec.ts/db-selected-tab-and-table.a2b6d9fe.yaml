version: 2
file: tests/claims.spec.ts
title: [ "db: selected tab and table" ]
calls:
  - call: assert
    instruction: the Content tab is the active one and members is highlighted in the sidebar
    by: model
    after: ztntfp
    note: judged once
    steps:
      - do: pinPicture
        on:
          - { selector: div.row, visible: true }
        part: { x: 0.008, y: 0, width: 0.431, height: 0.252 }
        picture: db-selected-tab-and-table.a2b6d9fe.pin-5f64b744.png
