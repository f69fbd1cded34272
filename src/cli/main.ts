#!/usr/bin/env node
import { ownVersion } from '../core/assets.js';
import { SightspecError, UsageError } from '../core/errors.js';
import { nearest } from '../core/labels.js';
import { redact } from '../core/redact.js';
import type { Command } from './command.js';

// Each command loads only what it needs.
const COMMANDS: Record<string, [summary: string, load: () => Promise<Command>]> = {
  init: ['Set up a Playwright project', () => import('./init.js')],
  assist: ['Answer the questions of a run, as its model', () => import('./assist.js')],
  mcp: ['Serve the same to a coding assistant, over MCP', () => import('./mcp.js')],
  compile: ['Turn recorded tests and scenarios into plain Playwright specs', () => import('./compile.js')],
  gaps: ['List the Gherkin steps that would need a model', () => import('./gaps.js')],
  show: ['Write the player for the traces in a folder', () => import('./show.js')],
  tools: ['Build, list, call or check site tools', () => import('./tools.js')],
  doctor: ['Check the browser and the model', () => import('./doctor.js')],
  eval: ['Measure how well a model points', () => import('./eval.js')],
  explore: ['Run one goal outside any test, or open the live page', () => import('./explore.js')],
  plans: ['List, validate, prune or gather plans', () => import('./plans.js')],
};

async function main([name, ...args]: string[]): Promise<number> {
  if (name === '--version') {
    console.log(ownVersion());
    return 0;
  }
  if (!name || /^(--help|-h|help)$/.test(name)) {
    const lines = Object.entries(COMMANDS).map(([command, [summary]]) => `  ${command.padEnd(9)}${summary}`);
    console.log(['Usage: sightspec <command> [--help]', '', ...lines].join('\n'));
    return 0;
  }
  const [, load] = (Object.hasOwn(COMMANDS, name) && COMMANDS[name]) || [];
  if (!load)
    throw new UsageError(
      `There is no command "${name}". Did you mean "${nearest(name, Object.keys(COMMANDS), 1).join()}"?`,
    );
  const command = await load();
  if (!args.includes('--help') && !args.includes('-h')) return command.run(args);
  console.log(`Usage: ${command.usage}`);
  return 0;
}

main(process.argv.slice(2)).then(
  (code) => (process.exitCode = code),
  (error: unknown) => {
    const text =
      error instanceof SightspecError
        ? error.message.replace(/^(?=[a-z]+ )/, 'sightspec ')
        : error instanceof Error
          ? (error.stack ?? error.message)
          : String(error);
    console.error(redact(text));
    process.exitCode = 1;
  },
);
