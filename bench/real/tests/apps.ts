// Seeds each app and reads its state through the app's own interface, never through sightspec.
import net from 'node:net';

export const apps = JSON.parse(process.env.APPS);

const AUTHORISED = { authorization: `Basic ${btoa('ada:lumen-demo-1')}`, 'content-type': 'application/json' };

export async function gitea(path, method = 'GET', body = undefined) {
  const request = { method, headers: AUTHORISED, body: JSON.stringify(body) };
  const text = await (await fetch(`${apps.gitea}/api/v1${path}`, request)).text();
  return text && JSON.parse(text);
}

export async function seedGitea() {
  for (const { full_name } of await gitea('/user/repos')) await gitea(`/repos/${full_name}`, 'DELETE');
  await gitea('/user/repos', 'POST', { name: 'lamps', auto_init: true });
  for (const name of ['bug', 'bugfix', 'question'])
    await gitea('/repos/ada/lamps/labels', 'POST', { name, color: '#ee0701' });
  for (const title of ['Shade is dusty', 'Cable is short', 'Cable is short again'])
    await gitea('/repos/ada/lamps/issues', 'POST', { title });
}

export const mails = async () => (await fetch(`${apps.mail}/email`)).json();

export async function seedMail(subjects = ['Invoice', 'Invoice reminder', 'Welcome']) {
  await fetch(`${apps.mail}/email/all`, { method: 'DELETE' });
  for (const subject of subjects) {
    const headers = `From: a@a.test\r\nTo: b@b.test\r\nSubject: ${subject}\r\nContent-Type: text/html`;
    const message = `${headers}\r\n\r\n<p>Body of ${subject}.</p>\r\n.`;
    const lines = ['HELO a', 'MAIL FROM:<a@a.test>', 'RCPT TO:<b@b.test>', 'DATA', message, 'QUIT'];
    const socket = net
      .connect(apps.smtpPort, '127.0.0.1')
      .on('data', () => lines.length > 0 && socket.write(`${lines.shift()}\r\n`));
    await new Promise((resolve) => socket.on('close', resolve));
  }
}

export const nodes = async () => (await fetch(`${apps.red}/flows`)).json();

export async function seedNodeRed(names = ['Alpha', 'Beta', 'Gamma']) {
  const comments = names.map((name, at) => ({
    id: `n${at}`,
    type: 'comment',
    z: 'tab',
    name,
    x: 160,
    y: 60 + at * 60,
  }));
  await fetch(`${apps.red}/flows`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify([{ id: 'tab', type: 'tab', label: 'Flow 1' }, ...comments]),
  });
}
