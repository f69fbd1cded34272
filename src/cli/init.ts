import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline/promises';
import { UsageError } from '../core/errors.js';
import { readText, relativePath } from '../core/files.js';
import { parse } from './command.js';
import { CONFIG, EDITOR_SETTINGS, EXAMPLE, SCENARIO } from './init-files.js';
import { workflowFor } from './init-workflow.js';

export const usage = `sightspec init [--skill]

Sets up a new or an existing Playwright project. No file is overwritten.

  --skill  Also install the skill file for coding agents, in .claude/skills/sightspec`;

const REPORTER = "['sightspec/reporter']";

function create(file: string, content: string): void {
  const exists = fs.existsSync(file);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  if (!exists) fs.writeFileSync(file, content, { flag: 'wx' });
  console.log(`${exists ? 'kept   ' : 'created'} ${file}`);
}

async function wantsSkill(): Promise<boolean> {
  const offer = 'With the skill, a coding assistant can write and record tests, and needs no API key.';
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    console.log(`\n${offer} To install it: npx sightspec init --skill`);
    return false;
  }
  const terminal = createInterface(process.stdin, process.stdout);
  return /^y/i.test(await terminal.question(`\n${offer} Install it? [y/N] `).finally(() => terminal.close()));
}

export async function run(args: string[]): Promise<number> {
  const { values } = parse(args, { skill: { type: 'boolean' } });
  if (process.versions.pnp)
    throw new UsageError("sightspec cannot be loaded through Yarn Plug'n'Play.", [
      "Set 'nodeLinker: node-modules' in .yarnrc.yml, and run yarn install.",
    ]);
  const existing = ['ts', 'js', 'mts', 'mjs', 'cts', 'cjs']
    .map((extension) => `playwright.config.${extension}`)
    .find((file) => fs.existsSync(file));
  const config = existing ? readText(existing) : CONFIG;
  const testDir = /^\s*(?!\/\/).*?\btestDir:\s*(['"`])(.+?)\1/m.exec(config)?.[2] ?? 'tests';
  create(existing ?? 'playwright.config.ts', CONFIG);
  create(
    path.join(testDir, 'sightspec-example.spec.ts'),
    EXAMPLE.replace('FEATURES', relativePath(testDir, 'scenarios')),
  );
  create(path.join('scenarios', 'greeting.feature'), SCENARIO);
  create(path.join('.github', 'workflows', 'sightspec.yml'), workflowFor(config));
  create(path.join('.vscode', 'settings.json'), EDITOR_SETTINGS);
  if (values.skill ?? (await wantsSkill()))
    create(
      path.join('.claude', 'skills', 'sightspec', 'SKILL.md'),
      fs.readFileSync(new URL('../skills/sightspec/SKILL.md', import.meta.url), 'utf8'),
    );
  if (!config.includes('sightspec/reporter'))
    console.log(
      `\nFor the player and the summary, put ours first among the reporters in ${existing}:\n  reporter: [${REPORTER}, ['html']],`,
    );
  console.log('\nRun `npx playwright test`, then commit the plans folder that it writes.');
  return 0;
}
