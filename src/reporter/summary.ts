import type { TraceEvent } from '../core/events.js';
import { plural } from '../core/labels.js';

export interface Summary {
  tests: number;
  calls: number;
  replayed: number;
  recorded: number;
  literal: number;
  healed: number;
  unverified: number;
  judgedOnce: number;
  modelCalls: number;
  invalidDecisions: number;
  inputTokens: number;
  outputTokens: number;
  heals: { test: string; instruction: string; diff: string; kept: boolean }[];
  stale: { test: string; command: string }[];
}

export function emptySummary(): Summary {
  const counts = {
    tests: 0,
    calls: 0,
    replayed: 0,
    recorded: 0,
    literal: 0,
    healed: 0,
    unverified: 0,
    judgedOnce: 0,
  };
  return {
    ...counts,
    modelCalls: 0,
    invalidDecisions: 0,
    inputTokens: 0,
    outputTokens: 0,
    heals: [],
    stale: [],
  };
}

export function addTest(summary: Summary, test: string, passed: boolean, events: TraceEvent[]): void {
  summary.tests++;
  for (const event of events) {
    if (event.type === 'decision') {
      summary.modelCalls += event.usage.calls;
      summary.inputTokens += event.usage.inputTokens;
      summary.outputTokens += event.usage.outputTokens;
    } else if (event.type === 'rejection') {
      summary.invalidDecisions++;
    } else if (event.type === 'heal') {
      summary.heals.push({ test, instruction: event.instruction, diff: event.diff, kept: passed });
    } else if (event.type === 'result') {
      if (event.by === 'code') continue;
      summary.calls++;
      if (event.mend && !summary.stale.some((known) => known.test === test))
        summary.stale.push({ test, command: event.mend });
      if (event.error) continue;
      summary.replayed += Number(event.by === 'replayed' || event.by === 'reused');
      summary.healed += Number(event.by === 'healed' && passed);
      summary.recorded += Number(
        event.recorded === true && passed && event.by !== 'healed' && event.by !== 'reused',
      );
      summary.literal += Number(event.by === 'literal' && !event.recorded);
      summary.unverified += Number(event.unverified === true);
      summary.judgedOnce += Number(event.judgedOnce === true);
    }
  }
}

export function headline(summary: Summary): string {
  const { replayed, recorded, healed, literal, judgedOnce } = summary;
  const parts = [
    `${replayed} replayed`,
    `${recorded} recorded`,
    `${healed} healed`,
    literal > 0 && `${literal} literal with no plan`,
    judgedOnce > 0 && `${judgedOnce} judged once`,
  ];
  return `${parts.filter(Boolean).join(', ')}; ${plural(summary.modelCalls, 'model call')}, ${plural(summary.inputTokens + summary.outputTokens, 'token')}`;
}

/** Page and model text must not drive the terminal. */
const printable = (text: string) => text.replace(/[^\P{Cc}\n]/gu, ' ');

export function toText(summary: Summary): string {
  const heals = summary.heals.map(
    ({ test, instruction, diff, kept }) =>
      `\n${kept ? 'Healed' : 'Heal discarded, since the test failed'}: ${test}\n  ${instruction}\n${diff.replace(/^/gm, '    ')}`,
  );
  const stale = summary.stale.map(({ test, command }) => `\nMissing or stale plan: ${test}\n  ${command}`);
  return printable([`sightspec: ${headline(summary)}`, ...heals, ...stale].join('\n'));
}

export function toMarkdown(summary: Summary): string {
  const plain = (text: string) => text.replace(/\s+/g, ' ').replace(/[!-/:-@[-`{-~]/g, '\\$&');
  const block = (text: string, language: string) => {
    const fence = '`'.repeat(Math.max(3, ...(text.match(/`+/g) ?? []).map((run) => run.length + 1)));
    return `${fence}${language}\n${text}\n${fence}`;
  };
  const heals = summary.heals
    .slice(0, 100)
    .map(
      ({ test, instruction, diff, kept }) =>
        `**${kept ? 'Healed' : 'Heal discarded'}:** ${plain(test)}: ${plain(instruction)}\n\n${block(diff, 'diff')}`,
    );
  const stale = summary.stale
    .slice(0, 500)
    .map(({ test, command }) => `**Missing or stale plan:** ${plain(test)}\n\n${block(command, 'sh')}`);
  return `${['## sightspec', `${plural(summary.tests, 'test')}: ${headline(summary)}`, ...heals, ...stale].join('\n\n')}\n`;
}
