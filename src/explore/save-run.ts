import fs from 'node:fs';
import path from 'node:path';
import { printString } from '../codegen/print.js';
import { formatted } from '../compiler/format.js';
import { listTests, planFileOf } from '../compiler/listing.js';
import { UsageError } from '../core/errors.js';
import { shown, writeAtomically } from '../core/files.js';
import { identify } from '../core/identity.js';
import { asTemplate } from '../core/template.js';
import { parseInstruction } from '../language/parse.js';
import { readFeature } from '../gherkin/features.js';
import { interpret } from '../gherkin/interpret.js';
import { digestOfActs } from '../plans/context.js';
import { PLAN_VERSION, type Recording } from '../plans/plan.js';
import { writePlan } from '../plans/store.js';
import { instructionOf, renumbered, type Draft } from './draft.js';
import { quote } from './sentences.js';

const oneLine = (text: string) => text.replace(/\s+/g, ' ').trim();

function specOf({ url, steps }: Draft, name: string): string {
  const lines = steps.map(({ sentence, kind }) => {
    const { instruction, secrets } = instructionOf(sentence);
    const params = secrets.map((each) => `${each}: secret(${printString(each)})`).join(', ');
    return `await agent.${kind}(${printString(instruction)}${params && `, { params: { ${params} } }`});`;
  });
  const names = secretsOf(steps).length > 0 ? 'secret, test' : 'test';
  return `import { ${names} } from 'sightspec';\n\ntest(${printString(name)}, async ({ page, agent }) => {\nawait page.goto(${printString(url)});\n${lines.join('\n')}\n});\n`;
}

function featureOf({ url, steps }: Draft, name: string): string {
  const lines = steps.map(({ sentence, kind }, index) => {
    const keyword = steps[index - 1]?.kind === kind ? 'And' : kind === 'act' ? 'When' : 'Then';
    const takesSubject = kind === 'act' && parseInstruction(`I ${instructionOf(sentence).instruction}`);
    return `    ${keyword} ${takesSubject ? 'I ' : ''}${sentence.replace(/[\r\n]+/g, ' ')}`;
  });
  return [
    `Feature: ${name}`,
    '',
    `  Scenario: ${name}`,
    `    Given I am on ${quote(url)}`,
    ...lines,
    '',
  ].join('\n');
}

export const secretsOf = (steps: Draft['steps']) => [
  ...new Set(steps.flatMap(({ sentence }) => instructionOf(sentence).secrets)),
];

/** The same recordings, under the instructions and the parameters that Gherkin makes of their sentences. */
function forFeature(file: string, url: string, recordings: Recording[]): Recording[] {
  const [scenario] = readFeature(file).scenarios;
  const opening: Recording = {
    call: 'act',
    instruction: '',
    occurrence: 1,
    by: 'literal',
    steps: [{ do: 'goto', url: asTemplate(url) }],
  };
  const made: Recording[] = [];
  for (const [index, recording] of [opening, ...recordings].entries()) {
    const step = scenario?.steps[index];
    const meaning = scenario && step && interpret(step, scenario, () => recording.by === 'model');
    if (!meaning || meaning.kind === 'fixed') continue;
    const values = Object.entries(meaning.values);
    const secrets = values.flatMap(([param, value]) =>
      'secret' in value ? [[param, value.secret] as const] : [],
    );
    const given = values.flatMap(([param, value]) => ('text' in value ? [[param, value.text] as const] : []));
    const steps = secrets.reduce(
      (text, [param, own]) => text.replaceAll(`{${own}}`, `{${param}}`),
      JSON.stringify(recording.steps),
    );
    made.push({
      ...recording,
      call: meaning.kind,
      instruction: meaning.instruction,
      given: given.length > 0 ? Object.fromEntries(given) : undefined,
      secrets: secrets.length > 0 ? secrets.map(([param]) => param) : undefined,
      after: recording.after && digestOfActs(made),
      steps: JSON.parse(steps) as Recording['steps'],
    });
  }
  return made;
}

/** Writes a draft into a project, with its plan: all of it, or nothing. Gives the files. */
export async function saveDraft(
  draft: Draft,
  how: { name: string; file: string; asFeature?: boolean; config?: string },
): Promise<string[]> {
  const { steps } = draft;
  const [name, spec] = [oneLine(how.name), path.resolve(how.file)];
  if (steps.some(({ status, recording }) => status !== 'passed' || !recording))
    throw new UsageError('Not every step has passed, so nothing was saved. Run them again first.');
  if (steps.at(-1)?.kind !== 'assert') throw new UsageError('A test ends with a check. Add one, then save.');
  if (!/\.(spec|test)\.[jt]s$/.test(spec)) throw new UsageError('The name of a test file ends in .spec.ts.');
  const feature = spec.replace(/\.\w+\.\w+$/, '.feature');
  const declaration = `import { scenarios } from 'sightspec/gherkin';\n\nscenarios(${printString(path.basename(feature))});\n`;
  const files = new Map([[spec, await formatted(how.asFeature ? declaration : specOf(draft, name), spec)]]);
  if (how.asFeature) files.set(feature, featureOf(draft, name));
  const taken = [...files.keys()].find((file) => fs.existsSync(file));
  if (taken) throw new UsageError(`${shown(taken)} exists already. Choose another name.`);

  const written: string[] = [];
  try {
    for (const [file, text] of files) {
      written.push(file);
      writeAtomically(file, text);
    }
    const listing = listTests(how.config);
    const tests = listing.tests.filter((test) => test.file === spec);
    if (tests.length === 0)
      throw new UsageError(`Playwright does not look for tests at ${shown(spec)}.`, [
        `Choose a file under ${shown(listing.rootDir)}.`,
      ]);
    const recordings = steps.flatMap(({ recording }) => recording ?? []);
    const calls = renumbered(how.asFeature ? forFeature(feature, draft.url, recordings) : recordings);
    for (const test of tests) {
      written.push(planFileOf(listing, test));
      writePlan(planFileOf(listing, test), {
        version: PLAN_VERSION,
        ...identify({ ...test, configFile: listing.configFile }),
        calls,
      });
    }
    return [...files.keys()];
  } catch (error) {
    for (const file of written) if (fs.statSync(file, { throwIfNoEntry: false })?.isFile()) fs.rmSync(file);
    throw error;
  }
}
