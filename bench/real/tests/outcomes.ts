// What each flow must leave in its app. A test and the scenario of the same name share one entry.
import { expect } from '@playwright/test';
import { gitea, mails, nodes } from './apps.js';

const todos = async (page) =>
  JSON.parse(await page.evaluate(() => localStorage['todos-vanillajs'])).todos.map(
    ({ title, completed }) => title + (completed ? ' ✓' : ''),
  );
const subjects = async () => (await mails()).map(({ subject, read }) => subject + (read ? ' ✓' : ''));
const nodeNames = async () => (await nodes()).map(({ name, label, type }) => name || label || type);
const issues = async () =>
  (await gitea('/repos/ada/lamps/issues?state=all'))
    .toSorted((a, b) => a.number - b.number)
    .map(({ title, state, labels, comments }) =>
      [title, state, ...labels.map(({ name }) => name), comments].join(),
    );
const labels = async () => (await gitea('/repos/ada/lamps/labels')).map(({ name }) => name);
async function privateFiles() {
  const [repository, files] = [await gitea('/repos/ada/desks'), await gitea('/repos/ada/desks/contents')];
  return repository.private && files.map(({ name }) => name);
}

const OUTCOMES = {
  'complete a todo': [todos, ['Buy milk ✓', 'Buy milk powder', 'Walk dog']],
  'rename a todo': [todos, ['Buy milk', 'Buy milk powder', 'Walk cat']],
  'delete a todo': [todos, ['Buy milk powder', 'Walk dog']],
  'clear the completed todos': [todos, ['Buy milk powder']],

  'rename a node': [nodeNames, ['Flow 1', 'Alpha', 'Omega', 'Gamma']],
  'delete a node': [nodeNames, ['Flow 1', 'Alpha', 'Gamma']],
  'drag in a node': [nodeNames, ['Flow 1', 'Alpha', 'Beta', 'Gamma', 'inject']],
  'add a flow from the menu': [nodeNames, ['Flow 1', 'Flow 2', 'Alpha', 'Beta', 'Gamma']],

  'read a mail': [subjects, ['Invoice ✓', 'Invoice reminder', 'Welcome']],
  // MailDev opens the mail before the one that was deleted.
  'search for a mail and delete it': [subjects, ['Invoice ✓', 'Welcome']],
  'delete all mail': [subjects, []],

  'create a private repository': [privateFiles, ['LICENSE', 'README.md']],
  'open an issue with a label': [
    issues,
    [
      'Shade is dusty,open,0',
      'Cable is short,open,0',
      'Cable is short again,open,0',
      'Bulb flickers,open,bug,0',
    ],
  ],
  'close an issue with a comment': [
    issues,
    ['Shade is dusty,open,0', 'Cable is short,closed,1', 'Cable is short again,open,0'],
  ],
  'delete a label': [labels, ['bugfix', 'question']],
};

/** It asks once, without waiting: a flow that has passed must already have had its effect. */
export async function judge({ page }, { title }) {
  const [read, wanted] = OUTCOMES[title.toLowerCase()];
  expect(await read(page)).toEqual(wanted);
}
