import { Rejection, messageOf } from '../core/errors.js';
import { GRID, contains, fromGrid, grow, type Point } from '../core/geometry.js';
import { noUsage } from '../core/model.js';
import type { Endpoint } from '../core/options.js';
import { redact } from '../core/redact.js';
import { EndpointModel } from '../drivers/model/endpoint-model.js';
import { launchChromium } from '../explore/browser.js';
import { parse } from './command.js';
import { configuredEndpoint, renderSamples, requestFor, type Sample } from './targets.js';

export const usage = `sightspec doctor

Checks the browser and, if SIGHTSPEC_MODEL is set, the endpoint, the key, the protocol and the coordinates.`;

const SCREEN = { width: 1280, height: 720 };

type Say = (ok: boolean, text: string) => boolean;

async function pointFor(endpoint: Endpoint, sample: Sample): Promise<Point | undefined> {
  const request = await requestFor(sample.instruction, sample.image());
  try {
    const [answer] = await new EndpointModel(endpoint).ask(request, noUsage());
    return answer?.action === 'click' && typeof answer.x === 'number' && typeof answer.y === 'number'
      ? { x: answer.x, y: answer.y }
      : undefined;
  } catch (error) {
    if (error instanceof Rejection) return undefined;
    throw error;
  }
}

function diagnose({ x, y }: Point, { box }: Sample, inPixels: boolean): string {
  const hits = (point: Point) => contains(grow(box, 12), point);
  if (
    inPixels &&
    hits({
      x: ((x * SCREEN.width) / GRID / GRID) * SCREEN.width,
      y: ((y * SCREEN.height) / GRID / GRID) * SCREEN.height,
    })
  )
    return 'It answers on the 0..1000 grid. Set SIGHTSPEC_COORDINATES=grid.';
  if (!inPixels && hits({ x, y })) return 'It answers in pixels. Set SIGHTSPEC_COORDINATES=pixels.';
  if (hits(fromGrid({ x: y, y: x }, SCREEN)))
    return 'It gives y before x, which no protocol here reads. Use another model to point, as a grounder.';
  if (hits(fromGrid({ x: x * GRID, y: y * GRID }, SCREEN)))
    return 'It answers in fractions of 1, which no protocol here reads. Use another model to point, as a grounder.';
  return 'No coordinate convention explains the miss: this model cannot point well enough. Use a larger one, or add a grounder.';
}

async function checkModel(endpoint: Endpoint, sample: Sample, say: Say): Promise<boolean> {
  const { connection } = new EndpointModel(endpoint);
  const point = await pointFor(endpoint, sample);
  say(
    true,
    `${new URL(connection.baseURL).host} answers for ${connection.model}${connection.apiKey ? ' and takes the key' : ''}`,
  );
  if (!point) {
    for (const protocol of (['tools', 'qwen', 'ui-tars'] as const).filter(
      (other) => other !== connection.protocol,
    )) {
      if (await pointFor({ ...endpoint, protocol }, sample))
        return say(
          false,
          `the model does not speak the ${connection.protocol} protocol, but does speak ${protocol}. Set SIGHTSPEC_PROTOCOL=${protocol}.`,
        );
    }
    return say(
      false,
      'the model clicked in no protocol. It may not see pictures, or be too small for this work.',
    );
  }
  say(true, `the model speaks the ${connection.protocol} protocol`);
  if (contains(sample.box, fromGrid(point, SCREEN))) return say(true, `the model hit ${sample.instruction}`);
  return say(
    false,
    `the model missed ${sample.instruction}. ${diagnose(point, sample, connection.coordinates === 'pixels')}`,
  );
}

/** Prints a line for each finding, and says whether all is well. */
export async function examine(
  endpointOf: (() => Endpoint) | undefined,
  print: (line: string) => void,
): Promise<boolean> {
  const say: Say = (ok, text) => (print(redact(`${ok ? 'ok  ' : 'FAIL'}  ${text}`)), ok);
  const browser = await launchChromium().catch(
    (error: unknown) =>
      void say(
        false,
        `no browser starts. Run \`npx playwright install chromium\`.\n${messageOf(error).split('\n')[0]}`,
      ),
  );
  if (!browser) return false;
  say(true, `Chromium ${browser.version()} starts`);
  const [sample] = (await renderSamples(browser, 1).finally(() => browser.close())) as [Sample];
  if (!endpointOf)
    return say(
      true,
      'no model is named, so only literal phrases and stored plans will run. To name one, set SIGHTSPEC_MODEL.',
    );
  try {
    return await checkModel(endpointOf(), sample, say);
  } catch (error) {
    return say(false, `sightspec ${messageOf(error)}`);
  }
}

export async function run(args: string[]): Promise<number> {
  parse(args, {});
  return (await examine(process.env.SIGHTSPEC_MODEL ? configuredEndpoint : undefined, console.log)) ? 0 : 1;
}
