import { setTimeout as pause } from 'node:timers/promises';
import { GuiError } from '../core/errors.js';
import { isCI } from '../core/options.js';
import type { Help } from '../core/person.js';
import { conceal } from '../core/concealed.js';
import type { Verifier } from './call-options.js';
import { holdsNow } from './verifier.js';
import type { Call } from './context.js';

const SHORTEST_CONCEALED = 4;

/** Lets a person take over. The browser stays as it is, and nothing that they type is kept. */
export async function handOver(
  call: Call,
  reason: string,
  how: { until?: Verifier; timeout?: number } = {},
): Promise<void> {
  const { surface, trace, host, options } = call.context.session;
  const { until, timeout = options.handoffTimeout } = how;
  if (until && (await holdsNow(call, until))) return;
  const { person } = host;
  if (!person || options.handoff === 'never' || (isCI() && options.handoff !== 'relay')) {
    const why = isCI()
      ? 'this is CI'
      : options.handoff === 'never'
        ? "agentOptions.handoff is 'never'"
        : "nobody is there. Run it from a terminal, or set agentOptions.handoff to 'relay'";
    throw new GuiError(`needs a person, but ${why}.`, [`Reason: ${reason}`]);
  }
  const frame = options.frames === 'none' ? undefined : await surface.snapshot();
  trace.emit({ type: 'human', state: 'waiting_human', reason, frame: frame && trace.keep(frame) });

  const before = (await surface.browser?.fieldValues()) ?? [];
  const typed = [''];
  let acted = false;
  const ended = new AbortController();
  const signal = AbortSignal.any([host.signal, ended.signal]);
  surface.browser?.holdDialogs(signal);
  const help: Help = {
    reason,
    signal,
    screen: () => surface.snapshot(),
    dialog: () => surface.browser?.nativeDialog,
    async relay(input) {
      if (!acted) trace.emit({ type: 'human', state: 'acted' });
      acted = true;
      const last = typed.pop() ?? '';
      typed.push(
        ...('text' in input
          ? [last + input.text]
          : 'key' in input && input.key === 'Backspace'
            ? [last.slice(0, -1)]
            : [last, '']),
      );
      if ('answer' in input) typed.push(input.answer ?? '', '');
      await surface.relay(input);
    },
  };
  const byItself = async (verifier: Verifier) => {
    while (!(await holdsNow(call, verifier))) await pause(200, undefined, { signal });
    return 'resumed' as const;
  };
  const waits = () =>
    Promise.race([
      person(help),
      pause(timeout, 'late' as const, { signal }),
      ...(until ? [byItself(until)] : []),
    ]);
  const answer = await host.offClock(waits).finally(() => ended.abort());
  await surface.relay({ dialog: 'dismiss' });

  const entered = ((await surface.browser?.fieldValues()) ?? []).filter((value) => !before.includes(value));
  for (const text of [...typed, ...entered])
    if (text.length >= SHORTEST_CONCEALED) conceal(text, 'TYPED_BY_A_PERSON');
  trace.emit({ type: 'human', state: answer === 'late' ? 'failed' : answer });
  if (answer !== 'resumed')
    throw new GuiError(
      answer === 'late' ? `waited ${timeout} ms for a person.` : `was ${answer} by the person.`,
      [`Reason: ${reason}`],
    );
  await surface.settle();
  if (until && !(await holdsNow(call, until)))
    throw new GuiError('was resumed, but its `until` does not hold.');
}
