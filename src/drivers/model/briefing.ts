// What a model is told besides the screen.
import { quoteAll } from '../../core/errors.js';
import { Secret } from '../../core/secrets.js';
import type { Execution } from '../../loop/session.js';
import type { Frame } from '../../loop/surface.js';

const MOST_STEPS_TOLD = 6;
const MOST_NOTES = 8;

export function briefing({ session: { story }, wording, notes }: Execution, frame: Frame): string[] {
  const params = Object.entries(wording.params).map(([name, value]) =>
    value instanceof Secret ? `{${name}} is a secret` : `{${name}} = ${JSON.stringify(value)}`,
  );
  const list = (steps: string[]) => steps.map((step) => step.replace(/\s+/g, ' ').slice(0, 120)).join('; ');
  const today = new Date();
  return [
    params.length > 0 && `Parameters, which differ from run to run: ${params.join(', ')}`,
    story.title && `Test: ${story.title.slice(0, 150)}`,
    story.earlier.length > 0 && `Earlier steps, done: ${list(story.earlier.slice(-MOST_STEPS_TOLD))}`,
    story.later.length > 0 && `Later steps, not yours to do: ${list(story.later.slice(0, 3))}`,
    `Today: ${today.toLocaleDateString('en', { weekday: 'short' })} ${today.toLocaleDateString('sv')}${story.baseURL ? `. The app is at ${story.baseURL}` : ''}`,
    ...frame.notes,
    notes.length > 0 && `Your notes: ${notes.slice(-MOST_NOTES).join(' | ')}`,
  ].filter((line) => typeof line === 'string' && line !== '') as string[];
}

/** What an action did, as far as the next frame shows it. */
export function changeBetween(before: Frame, after: Frame): string {
  if (before.url !== after.url) return 'another page came up';
  const known = new Set(before.text.split('\n'));
  const fresh = after.text.split('\n').filter((line) => line && !known.has(line));
  if (fresh.length > 0) return `new on the screen: ${quoteAll(fresh, 3)}`;
  return before.id === after.id
    ? 'nothing changed'
    : before.text === after.text
      ? 'no text changed'
      : 'some text went';
}
