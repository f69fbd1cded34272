version: 2
file: tests/claims.spec.ts
title: [ "shop: asks before deleting" ]
calls:
  - call: assert
    instruction: I am asked to confirm deleting {product}, with a way to back out
    by: model
    steps:
      - do: expectHolds
        says: the element "#content p" includes "Are you sure you want to delete" and the part of the element "#content p" that fits "product .(.+).[?] All" equals "{product}" and the control "Yes, I’m sure" is there and the control "No, take me back" is there
        check: [ and, [ includes, [ at, "#content p" ], Are you sure you want to delete ], [ equal, [ part, [ at, "#content p" ], "product .(.+).[?] All" ], "{product}" ], [ present, [ control, "Yes, I’m sure" ] ], [ present, [ control, "No, take me back" ] ] ]
