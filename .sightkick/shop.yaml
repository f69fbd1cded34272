version: 1
name: lumen
tools:
  - name: sign_in
    description: Sign in, unless someone already is
    phrases: ['I am signed in as {user} with {password}']
    params:
      - { name: user, type: string, required: true }
      - { name: password, type: string, required: true }
    guard: { present: { query: CartLink } }
    steps:
      - fill: { query: Login User, value: '{{user}}' }
      - fill: { query: Login Password, value: '{{password}}' }
      - click: { query: Login Submit }
      - wait_for: { query: CartLink }
  - name: list_products
    description: The products on offer
    ensure_view: Shop
    returns: { list: { rows: Product, fields: { name: name, price: price } } }
  - name: add_to_cart
    description: Put one of a product in the cart
    phrases: ['I add {product} to the cart']
    ensure_view: Shop
    params: [{ name: product, type: string, required: true }]
    steps:
      - click: { query: 'Product[name="{{product}}" i] Add' }
  - name: open_cart
    description: Open the cart and read its total
    phrases: [I open the cart]
    steps:
      - click: { query: CartLink }
      - wait_for: { view: Cart }
    returns: { value: { query: Total, property: amount } }
  - name: remove_from_cart
    description: Take a product out of the cart
    ensure_view: Cart
    params: [{ name: product, type: string, required: true }]
    steps:
      - click: { query: 'Line[name="{{product}}"] Remove' }
journeys:
  - name: buy
    steps: [sign_in, add_to_cart, { tool: open_cart, reason: See the total }, remove_from_cart]
