import * as z from 'zod';

const text = z.union([z.string(), z.number().transform(String), z.boolean().transform(String)]);
const when = text.optional();
const aimed = z.strictObject({ query: z.string(), when });

const step = z
  .strictObject({
    click: aimed.optional(),
    fill: aimed.extend({ value: text }).optional(),
    keypress: z.strictObject({ key: z.string(), when }).optional(),
    goto: z.strictObject({ url: z.string(), when }).optional(),
    navigate: z.strictObject({ view: z.string(), when }).optional(),
    wait_for: z
      .strictObject({
        query: z.string().optional(),
        view: z.string().optional(),
        timeout_ms: z.int().positive().default(5000),
        when,
      })
      .optional(),
    when,
  })
  .refine(
    (each) => Object.keys(each).filter((key) => key !== 'when').length === 1,
    'a step has exactly one kind',
  );

const param = z
  .object({
    name: z.string().regex(/^[A-Za-z_]\w*$/),
    type: z.enum(['string', 'number', 'boolean', 'enum']).default('string'),
    required: z.boolean().default(false),
    description: z.string().optional(),
    values: z.array(text).min(1).optional(),
  })
  .refine(({ type, values }) => type !== 'enum' || values, 'an enum needs values');

const tool = z.object({
  name: z.string().regex(/^[\w.-]{1,64}$/),
  description: z.string().default(''),
  mode: z.enum(['live', 'api']).default('live'),
  ensure_view: z.string().optional(),
  /** Our one addition to the format: Gherkin sentences, with `{param}` where a value stands. */
  phrases: z.array(z.string()).default([]),
  params: z.array(param).default([]),
  guard: z.strictObject({ present: aimed.optional(), absent: aimed.optional() }).optional(),
  steps: z.array(step).default([]),
  returns: z
    .object({
      value: z.object({ query: z.string(), property: z.string() }).optional(),
      list: z
        .object({
          rows: z.string(),
          fields: z.record(
            z.string(),
            z.union([z.string(), z.object({ property: z.string() }).transform(({ property }) => property)]),
          ),
        })
        .optional(),
    })
    .optional(),
});

export const manifestSchema = z.object({
  version: z.literal(1).optional(),
  name: z.string().optional(),
  corpus: z.string().optional(),
  tools: z.array(tool).default([]),
  journeys: z
    .array(
      z.object({
        name: z.string(),
        steps: z.array(
          z.union([
            z.string().transform((name) => ({ tool: name, reason: undefined })),
            z.object({ tool: z.string(), reason: z.string().optional() }),
          ]),
        ),
      }),
    )
    .default([]),
});

export type ToolSource = z.infer<typeof tool>;
export type ToolParam = z.infer<typeof param>;
