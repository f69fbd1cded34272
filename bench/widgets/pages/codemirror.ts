import { EditorView, basicSetup } from 'codemirror';
import { root, set } from './shared.js';

root.innerHTML = '<div><p>Body</p></div>';
const report = EditorView.updateListener.of(
  ({ docChanged, state }) => docChanged && set('body')(String(state.doc)),
);
new EditorView({ doc: 'Old words', extensions: [basicSetup, report], parent: root.firstElementChild });
