import Quill from 'quill';
import 'quill/dist/quill.snow.css';
import { root, set } from './shared.js';

root.innerHTML = '<div><p>Body</p><div>Old words</div></div>';
const quill = new Quill(root.querySelector<HTMLElement>('p + div'), {
  theme: 'snow',
  placeholder: 'Write here',
});
quill.on('text-change', () => set('body')(quill.getText().trim()));
