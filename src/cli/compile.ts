import { compile } from '../compiler/compile.js';
import { UsageError } from '../core/errors.js';
import { shown } from '../core/files.js';
import { plural } from '../core/labels.js';
import { configFlag, parse } from './command.js';

export const usage = `sightspec compile [filter...] --out DIR

  filter          Part of the path of a spec or a feature file
  --out DIR       Where the specs go
  --check         Write nothing; fail if the output is out of date
  --no-verify     Do not run the specs before writing them
  --project NAME  Use the recordings of one project
  --config FILE   The Playwright config`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parse(args, {
    ...configFlag,
    out: { type: 'string' },
    project: { type: 'string' },
    check: { type: 'boolean' },
    'no-verify': { type: 'boolean' },
  });
  if (!values.out) throw new UsageError('Say where the specs go: sightspec compile --out DIR');
  const verify = !values['no-verify'];
  const result = await compile({
    ...values,
    out: values.out,
    filters: positionals,
    check: values.check === true,
    verify,
  });
  for (const file of result.written) console.log(`wrote ${shown(file)}`);
  if (result.runtimeLines.length > 0)
    console.log(
      ['These lines still call into sightspec, with no model:', ...result.runtimeLines].join('\n  '),
    );
  if (result.movedSecrets.length > 0)
    console.log(`The specs read these secrets from the environment: ${result.movedSecrets.join(', ')}`);
  for (const orphan of result.orphans)
    console.log(`${orphan} Delete it, or remove its first two lines to keep it.`);
  for (const problem of result.problems) console.error(problem);
  const verified = result.written.length > 0 ? (verify ? ' after a passing run' : ' without a run') : '';
  console.log(
    `${plural(result.written.length, 'file')} written${verified}, ${result.unchanged.length} up to date, ${plural(result.problems.length, 'problem')}.`,
  );
  return result.problems.length > 0 ? 1 : 0;
}
