version: 2
file: features/wiki.feature
title: [ "wiki: tags the task due last" ]
calls:
  - call: act
    instruction: I tag the task with the latest due date as "{s1}"
    by: model
    after: ztntfp
    steps:
      - do: click
        on:
          - { rule: [ greatest, [ date, [ column, Due ] ] ] }
          - { selector: a.tc-tiddlylink, visible: true }
        settled: true
        effects:
          - response: PUT /recipes/*/*/*
      - do: click
        on:
          - { list: section "tc-story-river" > article, position: -1 }
          - { role: button, name: Edit this tiddler }
        settled: true
        effects:
          - response: PUT /recipes/*/*/*
          - reaction
      - do: fill
        on:
          - { role: textbox, name: tag name }
        value: "{s1}"
      - do: press
        key: Enter
        effects:
          - response: PUT /recipes/*/*/*
      - do: click
        on:
          - { role: button, name: Confirm changes to this tiddler }
        effects:
          - response: PUT /recipes/default/tiddlers/*
          - reaction
  - call: assert
    instruction: I should see "Postponed"
    by: literal
    steps:
      - do: expectText
        text: Postponed
        whole: true
