import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { unzipSync } from 'fflate';
import { executablePath } from './browser.js';
import { REPO } from './install.js';

const inherited = Object.entries(process.env).filter(
  ([name]) => !/^(CI$|SIGHTSPEC_|PW_|PLAYWRIGHT_(?!BROWSERS)|TEST_|GITHUB_|FORCE_COLOR)|_API_KEY$/.test(name),
);

export function testsIn(suite, path = []) {
  const own = (suite.specs ?? []).flatMap((spec) =>
    spec.tests.map(({ results, status }) => {
      const result = results.at(-1);
      const error = stripVTControlCharacters((result?.errors ?? []).map(({ message }) => message).join('\n'));
      return {
        ...result,
        title: spec.title,
        path,
        tags: spec.tags,
        file: spec.file,
        line: spec.line,
        outcome: status,
        error,
      };
    }),
  );
  return [...own, ...(suite.suites ?? []).flatMap((inner) => testsIn(inner, [...path, inner.title]))];
}

/** Every text in a file, with archives unpacked, even the one inside the HTML report. */
export function textsIn(name, bytes) {
  const text = Buffer.from(bytes).toString();
  const embedded = /data:application\/zip;base64,([\w+/=]+)/.exec(text)?.[1];
  const archive = name.endsWith('.zip') ? bytes : embedded && Buffer.from(embedded, 'base64');
  return [
    [name, text],
    ...Object.entries(archive ? unzipSync(archive) : {}).flatMap(([inner, content]) =>
      textsIn(`${name}/${inner}`, content),
    ),
  ];
}

/** A user's project on disk, run by the real test runner. */
export class Project {
  dir = fs.mkdtempSync(path.join(process.env.PROJECTS_ROOT, 'project-'));

  /** `config` is source text for more properties of the Playwright config. */
  constructor(files, { use = {}, config = '', type = 'module' } = {}) {
    const allUse = {
      launchOptions: { executablePath: process.env.FIREFOX ?? executablePath },
      ...(process.env.FIREFOX && { browserName: 'firefox', channel: 'moz-firefox' }),
      actionTimeout: 2500,
      ...use,
      agentOptions: { findTimeout: 1500, ...use.agentOptions },
    };
    this.write({
      'package.json': JSON.stringify({ type }),
      'playwright.config.ts': `const use = ${JSON.stringify(allUse)};
      export default {
        testDir: process.env.SPECS ?? 'tests',
        workers: 1,
        expect: { timeout: 1500 },
        reporter: [['sightspec/reporter'], ['line'], ['json', { outputFile: process.env.RESULTS }]],
        use: { ...use, agentOptions: { plansDir: process.env.PLANS, ...use.agentOptions } },
        ${config}
      };`,
      ...files,
    });
  }

  path(...parts) {
    return path.join(this.dir, ...parts);
  }

  write(files) {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
      fs.writeFileSync(this.path(name), content as string);
    }
  }

  read(name) {
    return fs.readFileSync(this.path(name), 'utf8');
  }

  files(folder = '.') {
    if (!fs.existsSync(this.path(folder))) return [];
    const entries = fs.readdirSync(this.path(folder), { recursive: true, encoding: 'utf8' });
    return entries
      .map((entry) => path.join(folder, entry))
      .filter((entry) => fs.statSync(this.path(entry)).isFile())
      .sort();
  }

  /** The files, inside archives too, that hold a text. */
  filesHolding(pattern) {
    return this.files()
      .flatMap((file) => textsIn(file, fs.readFileSync(this.path(file))))
      .filter(([, text]) => pattern.test(text))
      .map(([name, text]) => `${name}: ${text.slice(Math.max(text.search(pattern) - 80, 0)).slice(0, 120)}`);
  }

  /** All plans, as one text. */
  plans() {
    return this.files('plans')
      .map((file) => this.read(file))
      .join('\n');
  }

  start(args, env = {}) {
    const child = spawn(process.execPath, args, {
      cwd: this.dir,
      env: { ...Object.fromEntries(inherited), ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: true,
    });
    let printed = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (printed += chunk));
    const output = () => stripVTControlCharacters(printed);
    const ended = new Promise<{ code: number; output: string }>((resolve) =>
      child.on('close', (code) => resolve({ code, output: output() })),
    );
    return { child, ended, output };
  }

  node(args, env = {}) {
    return this.start(args, env).ended;
  }

  cli(args, env = {}) {
    return this.node([CLI(), ...args], env);
  }

  async run(args = [], env = {}) {
    const results = this.path(`results-${Math.random().toString(36).slice(2)}.json`);
    const run = await this.node([PLAYWRIGHT, 'test', ...args], { RESULTS: results, ...env });
    const tests = fs.existsSync(results) ? testsIn(JSON.parse(fs.readFileSync(results, 'utf8'))) : [];
    fs.rmSync(results, { force: true });
    const test = (title) => {
      const found = tests.find((each) => each.title === title);
      if (!found) throw new Error(`No test "${title}" ran:\n${run.output}`);
      return found;
    };
    return {
      ...run,
      tests,
      test,
      failures: tests
        .filter(({ outcome }) => outcome === 'unexpected')
        .map(({ title, error }) => `${title}: ${error}`),
    };
  }
}

export const PLAYWRIGHT = path.join(REPO, 'node_modules/@playwright/test/cli.js');
export const CLI = () => path.join(process.env.PROJECTS_ROOT, 'node_modules/sightspec/dist/cli.js');

export function eventsOf(test) {
  const { path: file } = test.attachments.find(({ name }) => name === '_sightspec-events');
  return fs
    .readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}
