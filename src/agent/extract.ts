import * as z from 'zod';
import { GuiError, Rejection, UsageError, messageOf } from '../core/errors.js';
import { digest } from '../core/files.js';
import { redact } from '../core/redact.js';
import { perform } from '../loop/perform.js';
import type { Call } from './context.js';
import { resolveCall } from './resolve.js';

/** Only types and names decide where values are read, so a changed limit or description keeps the plan. */
function shapeOf(jsonSchema: unknown): string {
  const keep = (key: string, value: unknown) =>
    typeof value === 'object' || key === 'type' || /^\d*$/.test(key) ? value : undefined;
  return digest(JSON.stringify(jsonSchema, keep), 8);
}

export async function extract<T>(call: Call, schema: z.ZodType<T>): Promise<T> {
  const { run } = call;
  if (!(schema as Partial<z.ZodType> | undefined)?._zod)
    throw new UsageError('needs a zod 4 schema as its second argument.');
  const { browser } = run.session.surface;
  if (!browser) throw new UsageError('cannot extract data on a device that is only pixels.');
  const jsonSchema = {
    ...z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }),
    $schema: undefined,
  };
  run.schema = jsonSchema;
  await resolveCall(call, {
    shape: shapeOf(jsonSchema),
    brief: { schema: jsonSchema },
    async answer(decision, frame) {
      if (decision.action !== 'data') return false;
      const data = await browser.extractionFor(decision.fields, jsonSchema, frame, run.wording);
      const done = run.steps.length;
      const refusal = await perform(run, { do: 'extract', data }, { learn: true, shown: { frame } }).then(
        async () =>
          (await z.safeParseAsync(schema, run.value)).error?.issues.find(
            ({ code }) => code === 'invalid_type',
          )?.message,
        messageOf,
      );
      if (refusal === undefined) return true;
      run.steps.length = done;
      throw new Rejection('evidence', refusal.slice(0, 300));
    },
  });
  const parsed = await z.safeParseAsync(schema, run.value);
  if (parsed.success) return parsed.data;
  throw new GuiError('read data that does not fit the schema.', [
    `Read: ${redact(JSON.stringify(run.value) ?? '').slice(0, 500)}`,
    z.prettifyError(parsed.error),
  ]);
}
