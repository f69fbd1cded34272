import * as monaco from 'monaco-editor';
import { root, set } from './shared.js';

root.innerHTML = '<div><p>Body</p><div style="height:200px"></div></div>';
const editor = monaco.editor.create(root.querySelector('p + div'), { value: 'Old words' });
editor.onDidChangeModelContent(() => set('body')(editor.getValue()));
