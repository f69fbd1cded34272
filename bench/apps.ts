// Starts the apps that the benchmarks drive, each on loopback.
import { execSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { createShop } from '../example-tests/shop/server.js';
import { listen } from '../tests/support/site.js';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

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

async function startProcess(args: string[], port: string) {
  const child = spawn(process.execPath, args, { stdio: 'ignore' });
  const url = `http://127.0.0.1:${port}`;
  for (let tries = 0; !(await fetch(url).catch(() => undefined))?.ok; tries++) {
    if (tries > 300) throw new Error(`${args[0]} did not start`);
    await pause(200);
  }
  return { url, close: () => void child.kill() };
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

export async function startApps() {
  const [redPort, mailPort, smtpPort] = [await freePort(), await freePort(), await freePort()];
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'node-red-'));
  const settings = {
    uiHost: '127.0.0.1',
    uiPort: redPort,
    flowFile: 'flows.json',
    editorTheme: { tours: false, palette: { catalogues: [] } },
    telemetry: { enabled: false },
  };
  fs.writeFileSync(path.join(home, 'settings.js'), `module.exports = ${JSON.stringify(settings)}`);
  const apps = {
    shop: await listen(createShop()),
    todo: await startTodoMvc(),
    red: await startProcess(
      [
        installed('apps', 'node-red/red.js'),
        '--no-telemetry',
        '-u',
        home,
        '-s',
        path.join(home, 'settings.js'),
      ],
      redPort,
    ),
    mail: await startProcess(
      [installed('apps', 'maildev/bin/maildev'), '--ip', '127.0.0.1', '--web', mailPort, '--smtp', smtpPort],
      mailPort,
    ),
  };
  const urls = Object.fromEntries(Object.entries(apps).map(([name, { url }]) => [name, url]));
  return {
    env: { APPS: JSON.stringify({ ...urls, smtpPort }) },
    close: () => Object.values(apps).forEach(({ close }) => close()),
  };
}
