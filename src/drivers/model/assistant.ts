import { ask } from '../../assist/questions.js';
import { TransportError, UsageError } from '../../core/errors.js';
import { GRID } from '../../core/geometry.js';
import type { Model, ModelReply } from '../../core/model.js';
import { isCI, type Endpoint } from '../../core/options.js';
import { decode, toPng } from '../../vision/picture.js';
import { toGridSpace } from './points.js';
import { decisionsIn, toolsProtocol } from './protocols/tools.js';

const DEFAULT_TIMEOUT = 600_000;

let hasSaidSo = false;

/** The user's coding assistant as the model. It is asked as any other, and answers through `sightspec assist`. */
export function assistantModel({ timeout = DEFAULT_TIMEOUT, coordinates }: Endpoint): Model {
  return {
    name: 'assistant',
    async decide(request) {
      if (isCI())
        throw new UsageError('would wait for a coding assistant, but this is CI.', [
          'Record it on your own machine, and commit the plan.',
        ]);
      if (!hasSaidSo)
        console.log(
          'sightspec: waiting for the assistant. `npx sightspec assist` prints the open questions.',
        );
      hasSaidSo = true;
      const space = coordinates === 'grid' ? { width: GRID, height: GRID } : request.screenshot;
      const {
        system,
        user,
        tools: [tool] = [],
      } = toolsProtocol.prompt(request, { space, constrains: false, inWords: false });
      const prompt = `${system}\n\n${user}`;
      const limit = AbortSignal.timeout(timeout);
      const args = await ask(
        prompt,
        tool?.parameters,
        await toPng(await decode(request.screenshot.data)),
        AbortSignal.any([request.signal, limit]),
      ).catch((error: unknown) => {
        throw limit.aborted
          ? new TransportError(`got no answer from the assistant within ${timeout} ms.`, [
              'Answer with `npx sightspec assist` while the test runs.',
            ])
          : error;
      });
      const decisions = decisionsIn({ name: tool?.name, args: args as Record<string, unknown> }, request).map(
        (each) => toGridSpace(each, space),
      );
      // Nobody counts an assistant's tokens, so text is reckoned at four characters to one.
      const tokensIn = (...parts: unknown[]) =>
        Math.round(
          parts.map((part) => (typeof part === 'string' ? part : JSON.stringify(part))).join('').length / 4,
        );
      return Object.assign(decisions, {
        usage: { inputTokens: tokensIn(prompt, tool), outputTokens: tokensIn(args) },
      }) as unknown as ModelReply;
    },
  };
}
