version: 1
views:
  - name: List
    route: /examples/*/**
    components:
      - { name: NewTodo, selector: ['.new-todo', '#new-todo'] }
      - name: Todo
        selector: '#todo-list li'
        properties:
          - { name: title, extract: Title.text }
          - { name: done, extract: Toggle.checked }
        children:
          - { name: Title, selector: label, properties: [{ name: text, extract: text }] }
          - name: Toggle
            selector: .toggle
            properties: [{ name: checked, extract: { from: dom.state, path: checked } }]
