version: 2
file: _shapes
title: [ 'I create an empty tiddler called "{s1}" with the tag "{s2}"' ]
calls:
  - call: act
    instruction: I create an empty tiddler called "{s1}" with the tag "{s2}"
    by: model
    steps:
      - do: click
        on:
          - { role: button, name: new tiddler }
        effects:
          - response: PUT /recipes/default/tiddlers/*
          - reaction
      - do: fill
        on:
          - { called: Draft of 'New Tiddler', kind: field, to: inspect, partial: true }
        value: "{s1}"
        effects:
          - response: PUT /recipes/*/*/*
      - do: fill
        on:
          - { role: textbox, name: tag name }
        value: "{s2}"
        afterRest: true
      - do: click
        on:
          - { selector: span.tc-add-tag-button, visible: true }
        sight:
          picture: iVBORw0KGgoAAAANSUhEUgAAAB0AAAARCAIAAACuMzAjAAAACXBIWXMAAAPoAAAD6AG1e1JrAAABn0lEQVQ4y92Uv8tBYRTHb0pdBgYkJm5RLEySUbqjMuD6MVwuA/kHJLIqWWwsSNmR2WBUsiiD/CzJ8P4L77f31LO8bu/0ljzTeb6d87nnnO/T5b7+53Dvwu12u16v97eeSqUKhcJncNfrtaIogiCYzWZJkvb7PemLxcLv9xsMhnA43Gg0GLfdbjscDiTLspxIJFS5yWQyEomcz+fn8ymKYiwWg/h4PGw2G2oOh8NoNLJYLMRdrVYcx6H94/FYq9X0er0q93Q67XY7isfjsd1uRzCdTnmev16vpJdKJeJWq9VQKMRqfT6fKnc2m+XzeYzG/RyTyQSx1+s5nU6W0+l0iJvL5TKZDNPj8fhr7v1+x4yVSuV2u+E6mUwYF196yU2n039zt9stetxsNnRtNpvExR60Wu3lciEdxrI9BINBVu7xeF5zsUGNRtPv9xEPBoNoNKrT6YCDb1artVwuYyAs3eVyEXe5XKKP4XAIn/FIYIbqfuv1Om0WDwMeut1uo9EI7nw+hy3QA4EA3hZao/xWq0VmZLPZYrEIb97v//Ch3G/Xinm/eu6vjwAAAABJRU5ErkJggg==
        effects:
          - response: PUT /recipes/*/*/*
      - do: click
        on:
          - { role: button, name: Confirm changes to this tiddler }
        afterRest: true
        effects:
          - response: PUT /recipes/default/tiddlers/*
          - reaction
