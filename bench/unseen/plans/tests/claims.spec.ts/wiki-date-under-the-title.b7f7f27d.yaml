version: 2
file: tests/claims.spec.ts
title: [ "wiki: date under the title" ]
calls:
  - call: assert
    instruction: the tiddler shows a date and time below its title
    by: model
    steps:
      - do: expectHolds
        says: the element "div.tc-subtitle" fits the pattern "[0-9]{{1,2}(st|nd|rd|th) [A-Za-z]+ [0-9]{{4} at [0-9]{{1,2}:[0-9]{{2}"
        check: [ matches, [ at, div.tc-subtitle ], "[0-9]{{1,2}(st|nd|rd|th) [A-Za-z]+ [0-9]{{4} at [0-9]{{1,2}:[0-9]{{2}" ]
