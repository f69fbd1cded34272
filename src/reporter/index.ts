import fs from 'node:fs';
import type { Reporter, TestCase, TestResult } from '@playwright/test/reporter';
import { EVENTS_ATTACHMENT, parseEvents } from '../trace/trace.js';
import { addTest, emptySummary, toText } from './summary.js';

export default class SightspecReporter implements Reporter {
  private readonly summary = emptySummary();

  printsToStdio(): boolean {
    return false;
  }

  onTestEnd(test: TestCase, result: TestResult): void {
    const attached = result.attachments.find(({ name }) => name === EVENTS_ATTACHMENT)?.path;
    if (attached)
      addTest(
        this.summary,
        test.titlePath().filter(Boolean).join(' › '),
        result.status === 'passed',
        parseEvents(fs.readFileSync(attached, 'utf8')),
      );
  }

  async onExit(): Promise<void> {
    if (this.summary.tests > 0) process.stdout.write(`\n${toText(this.summary)}\n`);
  }
}
