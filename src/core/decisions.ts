import * as z from 'zod';

// Small models often quote their numbers.
const number = z.union([
  z.number(),
  z
    .string()
    .regex(/^-?\d+(\.\d+)?$/)
    .transform(Number),
]);
const string = z.union([z.string(), z.number().transform(String)]);
const maybePoint = { x: number.optional(), y: number.optional() };
const aim = {
  ...maybePoint,
  /** From the outline. */
  ref: number.optional(),
  /** Why this one of several alike items: a label that the goal gives, its position, or a rule. */
  row: string.optional(),
  position: number.optional(),
  rule: z.string().optional(),
  /** The action is for every item that the rule is true for. */
  all: z.boolean().optional(),
};

const decision = <const Action extends string, Shape extends z.ZodRawShape>(
  actions: Action[],
  shape: Shape,
) =>
  z.object({
    action: z.literal(actions),
    ...shape,
    reason: z
      .string()
      .transform((reason) => reason.slice(0, 200))
      .optional(),
    /** This action completes the goal, so the model is not asked again. */
    last: z.boolean().optional(),
    /** Shown to the model on its later turns. */
    note: z
      .string()
      .transform((note) => note.slice(0, 400))
      .optional(),
  });

export const EVIDENCE_KINDS = [
  'text',
  'absent',
  'value',
  'checked',
  'unchecked',
  'enabled',
  'disabled',
  'url',
  'region',
] as const;

const evidence = z.object({
  kind: z.enum(EVIDENCE_KINDS),
  text: string.optional(),
  ...maybePoint,
  x2: number.optional(),
  y2: number.optional(),
});
export type Evidence = z.infer<typeof evidence>;

const field = z.object({
  path: z.string(),
  read: z.string().optional(),
  text: string.optional(),
  ...maybePoint,
});
export type ReadField = z.infer<typeof field>;

/** One answer of a model. Points are on the 0..1000 grid of the frame that it saw. */
export const decisionSchema = z.discriminatedUnion('action', [
  decision(['click', 'double_click', 'right_click', 'hover', 'long_press', 'check', 'uncheck'], aim),
  decision(['type'], { text: string, ...aim, submit: z.boolean().optional() }),
  decision(['select', 'upload'], { text: string, ...aim }),
  decision(['key', 'navigate', 'switch_tab'], { text: string }),
  decision(['scroll'], { text: z.enum(['up', 'down', 'left', 'right']), ...aim }),
  decision(['drag'], { ...aim, ref2: number.optional(), x2: number.optional(), y2: number.optional() }),
  decision(['accept_dialog', 'dismiss_dialog'], { text: string.optional() }),
  decision(['back', 'wait', 'done', 'fail', 'ask_human'], { text: string.optional() }),
  decision(['tool'], { text: z.string(), args: z.record(z.string(), z.json()).default({}) }),
  decision(['verdict'], {
    answer: z.enum(['holds', 'fails', 'unsure']),
    check: z.string().optional(),
    evidence: z.array(evidence).max(30).default([]),
  }),
  decision(['data'], { fields: z.array(field).max(2000) }),
]);

export type Decision = z.infer<typeof decisionSchema>;
export type DecisionInput = z.input<typeof decisionSchema>;
