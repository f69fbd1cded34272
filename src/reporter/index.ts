import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { FullConfig, Reporter, TestCase, TestResult } from '@playwright/test/reporter';
import { messageOf } from '../core/errors.js';
import { EVENTS_ATTACHMENT, parseEvents } from '../trace/trace.js';
import { failureOf } from './failure.js';
import { attachedFrames } from './frames.js';
import { playerFor, storedFrame } from './page.js';
import { addTest, emptySummary, toMarkdown, toText } from './summary.js';

const PLAYER = 'sightspec player';

/** Attaches the trace player to each test and sums up the run. List it before `html`. */
export default class SightspecReporter implements Reporter {
  private readonly summary = emptySummary();
  private readonly faults = new Set<string>();
  private outputDir = 'test-results';
  private writesBlob = false;
  private scratch?: string;

  constructor(private readonly options: { summaryFile?: string } = {}) {}

  printsToStdio(): boolean {
    return false;
  }

  onBegin(config: FullConfig): void {
    const [project] = config.projects;
    // When blobs are merged, the folder that they name is another machine's.
    if (project && fs.existsSync(path.dirname(project.outputDir))) this.outputDir = project.outputDir;
    const has = (reporter: string) => config.reporter.some(([name]) => name === reporter);
    this.writesBlob = config.shard !== null && has('blob');
  }

  onTestEnd(test: TestCase, result: TestResult): void {
    this.safely(() => {
      const file = result.attachments.find(({ name }) => name === EVENTS_ATTACHMENT)?.path;
      if (!file) return;
      const events = parseEvents(fs.readFileSync(file, 'utf8'));
      addTest(this.summary, test.titlePath().filter(Boolean).join(' › '), result.status === 'passed', events);
      // A shard's players are made when its blob is merged, which keeps the blob small.
      if (this.writesBlob || result.attachments.some(({ name }) => name === PLAYER)) return;

      let attached: Map<string, Buffer> | undefined;
      const own = events.findLast((event) => event.type === 'end');
      const last = { seq: events.length + 1, at: events.at(-1)?.at ?? 0 };
      const end = { ...own, ...failureOf(result), ...last, type: 'end', status: result.status } as const;
      const page = playerFor(
        [...events.filter((event) => event !== own), end],
        (id) => storedFrame(path.dirname(file), id) ?? (attached ??= attachedFrames(result)).get(id),
      );
      const isMerged = path.basename(path.dirname(file)) !== 'sightspec';
      const target = isMerged
        ? path.join(
            (this.scratch ??= fs.mkdtempSync(path.join(os.tmpdir(), 'sightspec-'))),
            `${this.summary.tests}.html`,
          )
        : path.join(path.dirname(file), 'player.html');
      fs.writeFileSync(target, page);
      const player = { name: PLAYER, contentType: 'text/html', path: target };
      result.attachments.unshift(player);
      // The report lists attachments last, so the link also gets a step before all others.
      const title = 'Open the sightspec player';
      const step = {
        title,
        titlePath: () => [title],
        category: 'test.attach',
        startTime: result.startTime,
        duration: 0,
      };
      result.steps.unshift({ ...step, steps: [], annotations: [], attachments: [player] });
    });
  }

  async onExit(): Promise<void> {
    const { summary } = this;
    this.safely(() => {
      if (this.scratch) fs.rmSync(this.scratch, { recursive: true });
      if (summary.tests === 0) return;
      process.stdout.write(`\n${toText(summary)}\n`);
      const file = this.options.summaryFile ?? path.join(this.outputDir, 'sightspec-summary.json');
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, `${JSON.stringify(summary, null, 2)}\n`);
      if (process.env.GITHUB_STEP_SUMMARY && !this.writesBlob)
        fs.appendFileSync(process.env.GITHUB_STEP_SUMMARY, toMarkdown(summary));
    });
    for (const fault of this.faults) process.stderr.write(`sightspec/reporter: ${fault}\n`);
  }

  /** Playwright fails a run whose reporter throws, and a report is not worth that. */
  private safely(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (this.faults.size < 5) this.faults.add(messageOf(error));
    }
  }
}
