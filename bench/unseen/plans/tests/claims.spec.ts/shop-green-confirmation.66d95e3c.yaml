version: 2
file: tests/claims.spec.ts
title: [ "shop: green confirmation" ]
calls:
  - call: assert
    instruction: a green banner confirms that the product was changed
    by: model
    steps:
      - do: expectHolds
        says: the colour of the element "li.success" equals "green" and the element "li.success" fits the pattern "The product .* was changed successfully"
        check: [ and, [ equal, [ colour, [ at, li.success ] ], green ], [ matches, [ at, li.success ], The product .* was changed successfully ] ]
