// Keeps secrets out of what Playwright itself reports and writes. It rests on the runner's insides.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test as baseTest, type TestInfo } from '@playwright/test';
import { concealed, plainPasswords } from '../core/concealed.js';
import { redactData, redactReported } from '../core/redact.js';

interface WorkerMessage {
  params?: { method?: string; params?: { name?: string; path?: string } };
}

const READABLE = /^(title|subtitle|name|message|stack|value|text|errorContext|description)$/;
const PROBE = '_sightspec-probe';
const channel: { isWrapped?: boolean; isProven?: boolean; held?: (() => void)[]; spec?: string } = {};

function redactMessage(data: unknown, key = '', depth = 0): unknown {
  if (typeof data === 'string' && /^(body|buffer)$/.test(key)) {
    const text = Buffer.from(data, 'base64').toString();
    const clean = redactReported(text);
    return clean === text ? data : Buffer.from(clean).toString('base64');
  }
  if (typeof data === 'string') return READABLE.test(key) ? redactReported(data) : data;
  if (!data || typeof data !== 'object') return data;
  if (Array.isArray(data)) return data.map((each) => redactMessage(each, key, depth + 1));
  if (key === 'params' && depth > 2) return redactData(data, redactReported);
  return Object.fromEntries(
    Object.entries(data).map(([name, inner]) => [name, redactMessage(inner, name, depth + 1)]),
  );
}

/** A file that cannot be cleaned is deleted, as a trace is where sightspec is not installed. */
function scrubAttachment(name: string | undefined, file: string): void {
  try {
    if (name === 'error-context') writeFileSync(file, redactReported(readFileSync(file, 'utf8')));
    if (name !== 'trace') return;
    const installed = createRequire(channel.spec ?? file)('sightspec/scrub') as {
      scrubTrace(file: string, redact: typeof redactReported): void;
    };
    installed.scrubTrace(file, redactReported);
  } catch (error) {
    rmSync(file, { force: true });
    console.warn(`${file} was deleted, since it may hold a secret. ${String(error).split('\n')[0]}`);
  }
}

function releaseReports(): void {
  const { held = [] } = channel;
  channel.held = undefined;
  for (const send of held) send();
}

/** Steps, errors, attachments and console lines all leave a worker through one channel, for every reporter. */
export function guardChannel({ file }: TestInfo): void {
  channel.spec = file;
  const send = process.send?.bind(process) as ((message: unknown, ...rest: unknown[]) => boolean) | undefined;
  if (channel.isWrapped || !send) return;
  channel.isWrapped = true;
  process.send = (message: WorkerMessage, ...rest: unknown[]) => {
    const { method = '', params: { name, path } = {} } = message.params ?? {};
    if (method === 'attach' && name === PROBE) {
      channel.isProven = true;
      return true;
    }
    const pass = () => {
      if (concealed().size + plainPasswords.size === 0) return send(message, ...rest);
      if (method === 'attach' && path) scrubAttachment(name, path);
      return send(redactMessage(message), ...rest);
    };
    if (channel.held && /^(stepBegin|stepEnd|attach)$/.test(method)) {
      channel.held.push(pass);
      return true;
    }
    if (!/^std/.test(method)) releaseReports();
    return pass();
  };
}

/** Steps reach reporters only once `work` has ended, since it may find that a value in their titles is a password. */
export async function withReportsHeld<T>(work: () => Promise<T>): Promise<T> {
  channel.held ??= [];
  return work().finally(releaseReports);
}

/** Fails a test that is about to use a secret which the runner would report. */
export function requireGuardedChannel(): void {
  if (process.env.TEST_WORKER_INDEX === undefined || channel.isProven) return;
  const testInfo = baseTest.info();
  guardChannel(testInfo);
  testInfo.attachments.push({ name: PROBE, contentType: 'text/plain', body: Buffer.from('') });
  if (!channel.isProven)
    throw new Error(
      'This version of Playwright reports in a way that cannot be redacted, so no secret was used. Update sightspec.',
    );
}
