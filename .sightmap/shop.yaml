version: 1
components:
  - { name: CartLink, selector: 'header a[href="/cart"]' }
views:
  - name: Shop
    route: /
    components:
      - name: Product
        selector: .products li
        properties:
          - { name: name, extract: { from: component, path: Name.text } }
          - { name: price, extract: { from: component, path: Price.amount } }
        children:
          - { name: Name, selector: h2, properties: [{ name: text, extract: { from: dom.text } }] }
          - name: Price
            selector: .price
            properties: [{ name: amount, extract: { from: dom.text, pattern: '([\d.]+)' } }]
          - { name: Add, selector: button }
      - name: Login
        selector: form
        children:
          - { name: User, selector: '#user' }
          - { name: Password, selector: '#password' }
          - { name: Submit, selector: button }
  - name: Cart
    route: /cart
    components:
      - name: Line
        selector: tbody tr
        properties:
          - { name: name, extract: Item.text }
        children:
          - { name: Item, selector: 'td:first-child', properties: [{ name: text, extract: text }] }
          - { name: Remove, selector: button }
      - name: Total
        selector: .total
        properties: [{ name: amount, extract: { from: dom.text, pattern: '\$[\d.]+' } }]
