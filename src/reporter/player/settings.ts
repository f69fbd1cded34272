import type { LiveState } from '../live-state.js';
import { button, form, labelled } from './builder.js';
import { el } from './dom.js';
import { addressOf } from './server.js';

/** Names a model and has `doctor` try it. The key is sent once, and never comes back. */
export function settingsButton(current: () => LiveState['settings']): HTMLElement {
  const name = el('input', { placeholder: 'openai/gpt-5.4, or assistant' });
  const baseURL = el('input', { placeholder: 'http://127.0.0.1:11434/v1', type: 'url' });
  const key = el('input', { type: 'password', autocomplete: 'off' });
  const findings = el('pre', { ariaLive: 'polite', hidden: true });
  const save = async () => {
    Object.assign(findings, { hidden: false, textContent: 'Trying the model…' });
    const body = JSON.stringify({ name: name.value, baseURL: baseURL.value, key: key.value });
    key.value = '';
    const response = await fetch(addressOf('settings'), { method: 'POST', body });
    findings.textContent = response.ok
      ? ((await response.json()) as string[]).join('\n')
      : await response.text();
  };
  const dialog: HTMLDialogElement = el(
    'dialog',
    { ariaLabel: 'Settings' },
    form(
      save,
      el(
        'p',
        {},
        'Clicks and literal phrases need no model. One is needed for goals in your own words, such as "buy the cheapest lamp".',
      ),
      labelled('Name of the model', name),
      labelled('Its server, if it is your own', baseURL),
      labelled('API key', key),
      el(
        'div',
        { className: 'row' },
        el('button', { className: 'primary' }, 'Save and try it'),
        button('Close', () => dialog.close()),
      ),
      findings,
    ),
  );
  return button('Settings', () => {
    [name.value, baseURL.value] = [current()?.name ?? '', current()?.baseURL ?? ''];
    document.body.append(dialog);
    dialog.addEventListener('close', () => dialog.remove(), { once: true });
    dialog.showModal();
  });
}
