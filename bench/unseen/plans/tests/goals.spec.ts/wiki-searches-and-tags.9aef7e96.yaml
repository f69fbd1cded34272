version: 2
file: tests/goals.spec.ts
title: [ "wiki: searches and tags" ]
calls:
  - call: act
    instruction: search for the note that mentions {word} and give it the tag {tag}
    by: model
    after: ztntfp
    steps:
      - do: fill
        on:
          - { selector: input.tc-tiny-gap-right, visible: true }
        value: "{word}"
      - do: click
        on:
          - { selector: a.tc-tiddlylink, visible: true, nth: 0 }
        effects:
          - response: PUT /recipes/*/*/*
      - do: click
        on:
          - { list: section "tc-story-river" > article, position: 1 }
          - { role: button, name: Edit this tiddler }
        settled: true
        effects:
          - response: PUT /recipes/*/*/*
          - reaction
      - do: fill
        on:
          - { role: textbox, name: tag name }
        value: "{tag}"
      - do: click
        on:
          - { selector: span.tc-add-tag-button, visible: true }
        sight:
          text: "| add |"
        effects:
          - response: PUT /recipes/*/*/*
          - reaction
      - do: click
        on:
          - { role: button, name: Confirm changes to this tiddler }
        afterRest: true
        effects:
          - response: PUT /recipes/default/tiddlers/*
          - reaction
