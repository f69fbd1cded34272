version: 2
file: _shapes
title: [ 'the order of "{s1}" is confirmed' ]
calls:
  - call: assert
    instruction: the order of "{s1}" is confirmed
    by: model
    steps:
      - do: expectHolds
        says: the element "h1" contains the words "Thank you" and the value of "Ordered" equals "{s1}"
        check: [ and, [ contains, [ at, h1 ], Thank you ], [ equal, [ value, Ordered ], "{s1}" ] ]
