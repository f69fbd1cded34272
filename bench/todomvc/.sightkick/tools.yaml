version: 1
tools:
  - name: add_todo
    phrases: ['I note {title}']
    ensure_view: List
    params: [{ name: title, type: string, required: true }]
    steps:
      - fill: { query: NewTodo, value: '{{title}}' }
      - keypress: { key: Enter }
      - wait_for: { query: 'Todo[title="{{title}}"]' }
  - name: complete_todo
    ensure_view: List
    params: [{ name: title, type: string, required: true }]
    guard: { present: { query: 'Todo[title="{{title}}"][done=true]' } }
    steps:
      - click: { query: 'Todo[title="{{title}}"] Toggle' }
    returns: { list: { rows: Todo, fields: { title: title, done: done } } }
