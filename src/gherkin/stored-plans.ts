import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import type { Agent } from '../agent/agent.js';
import { UsageError } from '../core/errors.js';
import { digest, relativePath, shown } from '../core/files.js';
import { readYaml } from '../core/yaml-file.js';
import { expect } from '../fixtures/expect.js';
import { test } from '../fixtures/test.js';
import type { CallSite } from './call-site.js';
import { filesMatching } from './globs.js';

const expectation = z.strictObject({
  ok: z.boolean().optional(),
  value: z
    .strictObject({
      equals: z.unknown().optional(),
      contains: z.string().optional(),
      absent: z.boolean().optional(),
    })
    .optional(),
  list: z
    .strictObject({ length: z.int().optional(), contains: z.record(z.string(), z.unknown()).optional() })
    .optional(),
});
const planSchema = z.object({
  scenario: z.object({ feature: z.string().optional(), name: z.string(), hash: z.string().optional() }),
  steps: z
    .array(
      z
        .object({
          gherkin: z.string().default(''),
          tool: z.string().optional(),
          params: z.record(z.string(), z.unknown()).default({}),
          expect: expectation.default({}),
        })
        .refine((step) => step.tool ?? Object.keys(step.expect).length === 0, 'an expect needs a tool'),
    )
    .refine((steps) => steps.some(({ tool }) => tool), 'no step names a tool'),
});

function refuseIfStale(file: string, { feature, hash }: z.infer<typeof planSchema>['scenario']): void {
  const source =
    feature &&
    [
      path.resolve(path.dirname(file), feature),
      path.resolve(path.dirname(file), '..', feature),
      path.resolve(feature),
    ].find((each) => fs.existsSync(each));
  // Git on Windows changes the ends of lines.
  const text = source ? fs.readFileSync(source, 'utf8') : '';
  const forms = [text, text.replaceAll('\r\n', '\n'), text.replace(/\r?\n/g, '\r\n')];
  if (source && hash && !forms.some((form) => hash === `sha256:${digest(form, 64)}`)) {
    throw new UsageError(`${shown(file)} is stale: ${shown(source)} has changed since it was stamped.`);
  }
}

/** In these plans every property is a string, states too. */
const asTexts = (row: object) =>
  Object.fromEntries(Object.entries(row).map(([key, value]) => [key, String(value)]));

async function runStep(
  agent: Agent,
  tool: string,
  params: Record<string, unknown>,
  { ok = true, value, list }: z.infer<typeof expectation>,
): Promise<void> {
  if (!ok) return expect(agent.tool(tool, params)).rejects.not.toBeInstanceOf(UsageError);
  const result = await agent.tool(tool, params);
  if (value?.equals !== undefined) expect(String(result.value)).toBe(String(value.equals));
  if (value?.contains !== undefined) expect(result.value).toContain(value.contains);
  if (value?.absent !== undefined) expect(result.value === undefined).toBe(value.absent);
  if (list?.length !== undefined) expect(result.items).toHaveLength(list.length);
  if (list?.contains)
    expect(result.items?.map(asTexts)).toContainEqual(expect.objectContaining(asTexts(list.contains)));
}

export function declareStoredPlans(site: CallSite, glob: string): void {
  const dir = path.dirname(site.file);
  const files = filesMatching(glob, dir, { dot: true });
  if (files.length === 0)
    throw new UsageError(`sightkickPlans() found no file that matches ${glob} in ${shown(dir)}.`);
  for (const file of files) {
    const { scenario, steps } = readYaml(file).as(planSchema);
    site.call(
      test,
      `${scenario.name} (${relativePath(dir, file)})`,
      async ({
        agent,
        page,
        baseURL,
      }: {
        agent: Agent;
        page: import('@playwright/test').Page;
        baseURL?: string;
      }) => {
        refuseIfStale(file, scenario);
        if (baseURL && page.url() === 'about:blank') await page.goto(baseURL);
        for (const step of steps)
          await test.step(step.gherkin || (step.tool ?? ''), async () =>
            step.tool ? runStep(agent, step.tool, step.params, step.expect) : undefined,
          );
      },
    );
  }
}
