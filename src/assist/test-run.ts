import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { JSONReport, JSONReportSuite } from '@playwright/test/reporter';
import { cacheDir } from '../core/files.js';

const MOST_OUTPUT = 6000;

export interface Failure {
  test: string;
  error: string;
  /** The screen at the failure, as a file. */
  picture?: string;
}

/** A command of Node's that runs in the background. */
export class Job {
  code?: number;
  readonly ended: Promise<void>;
  private printed = '';
  private readonly child;

  constructor(args: string[], env: Record<string, string> = {}) {
    this.child = spawn(process.execPath, args, {
      env: { ...process.env, ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    for (const stream of [this.child.stdout, this.child.stderr])
      stream.on(
        'data',
        (chunk: Buffer) => (this.printed = (this.printed + String(chunk)).slice(-MOST_OUTPUT)),
      );
    this.ended = new Promise((resolve) =>
      this.child.on('close', (code) => resolve(void (this.code = code ?? 1))),
    );
  }

  get output(): string {
    return stripVTControlCharacters(this.printed).trim();
  }

  /** The runner takes its browsers with it when it is interrupted. */
  stop(): Promise<void> {
    this.child.kill('SIGINT');
    return this.ended;
  }
}

const resultsFile = () => path.join(cacheDir('mcp'), 'results.json');

export function startTests(args: string[], mode?: string): Job {
  const runner = createRequire(path.resolve('package.json')).resolve('@playwright/test/cli');
  fs.rmSync(resultsFile(), { force: true });
  return new Job([runner, 'test', '--reporter=sightspec/reporter,list,json', ...args], {
    SIGHTSPEC_MODEL: 'assistant',
    PLAYWRIGHT_JSON_OUTPUT_FILE: resultsFile(),
    ...(mode && { SIGHTSPEC_MODE: mode }),
  });
}

/** Those of the last run. Gives nothing if there has been none. */
export function lastFailures(): Failure[] | undefined {
  if (!fs.existsSync(resultsFile())) return undefined;
  const report = JSON.parse(fs.readFileSync(resultsFile(), 'utf8')) as JSONReport;
  const textOf = (errors: { message?: string }[]) =>
    stripVTControlCharacters(errors.map(({ message }) => message).join('\n')).slice(0, MOST_OUTPUT);
  const failuresIn = ({ specs, suites = [] }: JSONReportSuite): Failure[] => [
    ...specs.flatMap(({ title, file, line, tests }) =>
      tests
        .filter(({ status }) => status === 'unexpected')
        .map(({ results }) => ({
          test: `${file}:${line} ${title}`,
          error: textOf(results.at(-1)?.errors ?? []),
          picture: results.at(-1)?.attachments.findLast(({ contentType }) => contentType === 'image/jpeg')
            ?.path,
        })),
    ),
    ...suites.flatMap(failuresIn),
  ];
  return [
    ...(report.errors.length > 0 ? [{ test: 'the run', error: textOf(report.errors) }] : []),
    ...report.suites.flatMap(failuresIn),
  ];
}
