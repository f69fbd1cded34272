// Starts the apps that the benchmarks drive, each on loopback.
import { execFileSync, execSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { createShop } from '../example-tests/shop/server.js';
import { listen } from '../tests/support/site.js';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };
const NOBODY = { uid: 65534, gid: 65534 };

export function installed(folder: string, name: string) {
  const cwd = path.join(import.meta.dirname, folder);
  if (!fs.existsSync(path.join(cwd, 'node_modules')))
    execSync('npm install --no-package-lock --legacy-peer-deps --ignore-scripts', { cwd, stdio: 'inherit' });
  return path.join(cwd, 'node_modules', name);
}

async function freePort() {
  const { url, close } = await listen(http.createServer());
  close();
  return new URL(url).port;
}

export function temporaryHome(name: string) {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), `${name}-`));
  process.on('exit', () => fs.rmSync(home, { recursive: true, force: true, maxRetries: 3 }));
  return home;
}

async function startProcess([command, ...args]: string[], port: string, options = {}) {
  const child = spawn(command, args, { stdio: 'ignore', ...options });
  process.prependListener('exit', () => child.kill('SIGKILL'));
  const url = `http://127.0.0.1:${port}`;
  for (let tries = 0; !(await fetch(url).catch(() => undefined))?.ok; tries++) {
    if (tries > 300) throw new Error(`${command} ${args[0]} did not start`);
    await pause(200);
  }
  return { url };
}

export function startTodoMvc() {
  const root = installed('apps', 'todomvc');
  return listen(
    http.createServer((request, response) => {
      const file = path.join(root, new URL(request.url, 'http://app').pathname.replace(/\/$/, '/index.html'));
      fs.readFile(file, (error, body) =>
        response
          .writeHead(error ? 404 : 200, {
            'content-type': TYPES[path.extname(file)] ?? 'application/octet-stream',
          })
          .end(body),
      );
    }),
  );
}

async function startNodeRed() {
  const [home, port] = [temporaryHome('node-red'), await freePort()];
  const settings = {
    uiHost: '127.0.0.1',
    uiPort: port,
    flowFile: 'flows.json',
    editorTheme: { tours: false, palette: { catalogues: [] } },
    telemetry: { enabled: false },
  };
  const file = path.join(home, 'settings.js');
  fs.writeFileSync(file, `module.exports = ${JSON.stringify(settings)}`);
  const program = installed('apps', 'node-red/red.js');
  return startProcess([process.execPath, program, '--no-telemetry', '-u', home, '-s', file], port);
}

async function startMailDev() {
  const [port, smtpPort] = [await freePort(), await freePort()];
  const program = installed('apps', 'maildev/bin/maildev');
  const command = [process.execPath, program, '--ip', '127.0.0.1', '--web', port, '--smtp', smtpPort];
  return { ...(await startProcess(command, port)), smtpPort };
}

/** Needs `gitea` on the PATH, as from conda-forge. */
async function startGitea() {
  const [home, port] = [temporaryHome('gitea'), await freePort()];
  const config = path.join(home, 'app.ini');
  fs.writeFileSync(
    config,
    `[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[picture]
DISABLE_GRAVATAR = true
[cron.update_checker]
ENABLED = false
`,
  );
  // Gitea refuses to run as root.
  const user = process.getuid?.() === 0 ? NOBODY : undefined;
  if (user) for (const file of [home, config]) fs.chownSync(file, user.uid, user.gid);
  const options = { ...user, cwd: home, env: { PATH: process.env.PATH, HOME: home, USER: 'gitea' } };
  const where = ['--work-path', home, '--config', config];
  const account = '--username ada --password lumen-demo-1 --email ada@example.test --admin'.split(' ');
  execFileSync('gitea', ['migrate', ...where], options);
  execFileSync('gitea', ['admin', 'user', 'create', ...account, ...where], options);
  return startProcess(['gitea', 'web', ...where], port, options);
}

const APPS = {
  shop: () => listen(createShop()),
  todo: startTodoMvc,
  red: startNodeRed,
  mail: startMailDev,
  gitea: startGitea,
};

/** The environment that tells specs where the apps are. They run until this process exits. */
export async function startApps(names = ['shop', 'todo', 'red', 'mail']) {
  const addresses = {};
  for (const name of names) {
    const { url, smtpPort } = await APPS[name]();
    Object.assign(addresses, { [name]: url }, smtpPort && { smtpPort });
  }
  return { APPS: JSON.stringify(addresses) };
}
