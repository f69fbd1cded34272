import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { Rejection, UsageError } from '../core/errors.js';
import { filesUnder, readText, shown } from '../core/files.js';
import { contains, fromGrid } from '../core/geometry.js';
import { noUsage } from '../core/model.js';
import { checked } from '../core/options.js';
import { readYaml } from '../core/yaml-file.js';
import { EndpointModel } from '../drivers/model/endpoint-model.js';
import { ground, pointAt } from '../drivers/model/grounder.js';
import { launchChromium } from '../explore/browser.js';
import { parse } from './command.js';
import { configuredEndpoint, renderSamples, requestFor, type Sample } from './targets.js';

export const usage = `sightspec eval [FOLDER]

Measures how well the model in SIGHTSPEC_MODEL points.

  FOLDER           A set in the ScreenSpot-Pro format: annotations/*.json and images/. Without it, a set is rendered
  --samples N      At most this many (a rendered set has 60)
  --concurrency N  Requests at a time (1)
  --zoom           Take the grounder's second look
  --out FILE       Keep each result here, and resume from those already in it`;

interface Result {
  model: string;
  id: string;
  kind: string;
  outcome: 'correct' | 'wrong' | 'wrong_format';
  ms: number;
}

const annotations = z.array(
  z.object({
    id: z.coerce.string(),
    img_filename: z.string(),
    instruction: z.string(),
    ui_type: z.string().default('text'),
    bbox: z.tuple([z.number(), z.number(), z.number(), z.number()]),
  }),
);

function readSamples(folder: string): Sample[] {
  const files = filesUnder(folder, /\.json$/);
  if (files.length === 0) throw new UsageError(`${folder} holds no .json annotations.`);
  return files.flatMap((file) =>
    readYaml(file)
      .as(annotations)
      .map(({ id, img_filename: name, instruction, ui_type: kind, bbox: [x, y, right, bottom] }) => {
        const image = [path.join(folder, 'images', name), path.join(folder, name)].find(
          (each) => fs.existsSync(each) && !path.relative(folder, each).startsWith('..'),
        );
        if (!image)
          throw new UsageError(
            `${shown(file)}: the picture ${name} of ${id} is not in ${path.join(folder, 'images')}.`,
          );
        return {
          id: `${path.basename(file)}:${id}`,
          instruction,
          kind,
          box: { x, y, width: right - x, height: bottom - y },
          image: () => fs.readFileSync(image),
        };
      }),
  );
}

function report(results: Result[], fresh: number, seconds: number): string {
  const accuracy = (some: Result[]) =>
    `${((100 * some.filter(({ outcome }) => outcome === 'correct').length) / some.length).toFixed(1)}% of ${some.length}`;
  const kinds = [...new Set(results.map(({ kind }) => kind))].map(
    (kind) => `${kind} ${accuracy(results.filter((each) => each.kind === kind))}`,
  );
  const times = results.map(({ ms }) => ms).sort((a, b) => a - b);
  const latency = [50, 90, 99].map(
    (rank) => `p${rank} ${times[Math.ceil((rank / 100) * times.length) - 1]} ms`,
  );
  return [
    `accuracy    ${accuracy(results)} (${kinds.join(', ')})`,
    `no point    ${results.filter(({ outcome }) => outcome === 'wrong_format').length}`,
    `latency     ${latency.join(', ')}`,
    `throughput  ${fresh > 0 ? `${(fresh / seconds).toFixed(2)} samples/s over the ${fresh} of this run` : 'nothing was left to run'}`,
  ].join('\n');
}

export async function run(args: string[]): Promise<number> {
  const {
    values,
    positionals: [folder],
  } = parse(args, {
    samples: { type: 'string' },
    concurrency: { type: 'string' },
    out: { type: 'string' },
    zoom: { type: 'boolean' },
  });
  const count = (flag: 'samples' | 'concurrency') =>
    checked(z.coerce.number().int().min(1).max(100_000).optional(), values[flag], `--${flag}`);
  const endpoint = configuredEndpoint();
  const model = new EndpointModel(endpoint);
  const label = [
    endpoint.name,
    model.connection.protocol,
    model.connection.coordinates,
    values.zoom ? 'zoom' : '',
  ]
    .join(' ')
    .trim();
  const browser = folder ? undefined : await launchChromium();
  const samples = browser
    ? await renderSamples(browser, count('samples') ?? 60).finally(() => browser.close())
    : readSamples(folder ?? '').slice(0, count('samples'));

  // A line that a killed run cut short is left out, and its sample runs again.
  const kept =
    values.out && fs.existsSync(values.out)
      ? readText(values.out)
          .split('\n')
          .filter((line) => /^\{.*\}\r?$/.test(line))
          .map((line) => JSON.parse(line) as Result)
      : [];
  const known = new Map(kept.filter((result) => result.model === label).map((result) => [result.id, result]));
  const results = samples.flatMap(({ id }) => known.get(id) ?? []);
  const queue = samples.filter(({ id }) => !known.has(id));
  const [fresh, began] = [queue.length, performance.now()];

  const work = async () => {
    for (let sample = queue.shift(); sample; sample = queue.shift()) {
      const request = await requestFor(sample.instruction, sample.image());
      const asked = performance.now();
      const point = await (values.zoom ? ground : pointAt)(
        model,
        request,
        sample.instruction,
        noUsage(),
      ).catch((error: unknown) => {
        if (error instanceof Rejection) return undefined;
        queue.length = 0;
        throw error;
      });
      const outcome = !point
        ? 'wrong_format'
        : contains(sample.box, fromGrid(point, request.screenshot))
          ? 'correct'
          : 'wrong';
      const result: Result = {
        model: label,
        id: sample.id,
        kind: sample.kind,
        outcome,
        ms: Math.round(performance.now() - asked),
      };
      results.push(result);
      if (values.out) fs.appendFileSync(values.out, `\n${JSON.stringify(result)}`);
      const filled = Math.round((30 * results.length) / samples.length);
      if (process.stderr.isTTY || results.length % Math.ceil(samples.length / 10) === 0) {
        process.stderr.write(
          `[${'#'.repeat(filled).padEnd(30, '.')}] ${results.length}/${samples.length}${process.stderr.isTTY && results.length < samples.length ? '\r' : '\n'}`,
        );
      }
    }
  };
  await Promise.all(Array.from({ length: count('concurrency') ?? 1 }, work));
  console.log(report(results, fresh, (performance.now() - began) / 1000));
  return 0;
}
