import * as z from 'zod';
import type { Expression } from './expression.js';
import type { Query, Scope } from './query.js';

const template = z.string();

/** Its strings are templates. */
const expression: z.ZodType<Expression> = z.lazy(() =>
  z.union([template, z.number(), z.boolean(), z.tuple([z.string().regex(/^[a-zA-Z]+$/)], expression)]),
);

/** Where a value, an object or a list of objects is read. It never holds what was read. */
export type Extraction =
  { read: Expression } | { fields: Record<string, Extraction> } | { rows: Record<string, Expression> };

const extraction: z.ZodType<Extraction> = z.lazy(() =>
  z.union([
    z.strictObject({ read: expression }),
    z.strictObject({ fields: z.record(z.string(), extraction) }),
    z.strictObject({ rows: z.record(z.string(), expression) }),
  ]),
);

/** A plain string matches exactly. */
const text = z.union([
  template,
  /** The whole label, in any case and spacing. */
  z.strictObject({ label: template }),
  /** The label, followed or not by a count or a time. */
  z.strictObject({ counted: template }),
  z.strictObject({ words: template }),
  z.strictObject({
    is: z.enum(['equal', 'start', 'part']),
    of: template,
    anyCase: z.literal(true).optional(),
  }),
]);
export type Text = z.infer<typeof text>;

/** One link of a locator: one way to find elements, then filters on them. */
export interface Segment extends Scope, Pick<Query, 'kind' | 'to' | 'prefer' | 'orText' | 'fresh'> {
  /** A name that Playwright's own locators cannot say, sought as the first run seeks it. */
  called?: string;
  role?: string;
  name?: Text;
  label?: Text;
  placeholder?: Text;
  text?: Text;
  /** Text of the element itself, apart from that of its children. */
  ownText?: string;
  alt?: Text;
  title?: Text;
  testId?: string;
  selector?: string;
  /** Alternatives: the first that matches anything is used. */
  firstOf?: string[];
  attributes?: Record<string, Text>;
  has?: Locator[];
  hasNot?: Locator[];
  hasText?: Text;
  /** Matches an `aria-label`, or the text of an element that has none. */
  named?: Text;
  and?: Locator[];
  visible?: true;
  /** In the order of the markup; with `called`, in the order in which things are seen. */
  nth?: number;
  /** The next segment looks inside this iframe. */
  frame?: true;
}
export type Locator = Segment[];

const FINDERS = [
  'role',
  'label',
  'placeholder',
  'text',
  'ownText',
  'alt',
  'title',
  'testId',
  'selector',
  'firstOf',
  'called',
  'row',
  'section',
  'landmark',
  'list',
  'rule',
];
const flag = z.literal(true).optional();
const locators = z.lazy(() => z.array(locator)).optional();

const locator: z.ZodType<Locator> = z
  .array(
    z
      .strictObject({
        role: z
          .string()
          .regex(/^[a-z]+$/)
          .optional(),
        row: template.optional(),
        column: z.union([template, z.int()]).optional(),
        section: template.optional(),
        noun: z.string().optional(),
        of: z.enum(['dialog', 'column', 'list']).optional(),
        landmark: z.string().optional(),
        list: template.optional(),
        rule: expression.optional(),
        position: z.int().optional(),
        among: z.string().optional(),
        called: template.optional(),
        kind: z.string().optional(),
        to: z.enum(['click', 'type', 'select', 'toggle', 'upload', 'inspect']).optional(),
        prefer: z.string().optional(),
        orText: flag,
        fresh: flag,
        anywhere: flag,
        partial: flag,
        name: text.optional(),
        label: text.optional(),
        placeholder: text.optional(),
        text: text.optional(),
        ownText: template.optional(),
        alt: text.optional(),
        title: text.optional(),
        testId: template.optional(),
        selector: template.optional(),
        firstOf: z.array(template).min(1).optional(),
        attributes: z.record(z.string().regex(/^[\w:-]+$/), text).optional(),
        has: locators,
        hasNot: locators,
        hasText: text.optional(),
        named: text.optional(),
        and: locators,
        visible: flag,
        nth: z.int().optional(),
        frame: flag,
      })
      .refine((segment) => FINDERS.filter((key) => key in segment).length === 1, {
        error: `needs exactly one of: ${FINDERS.join(', ')}`,
      }),
  )
  .min(1);

const point = z.strictObject({ x: z.number(), y: z.number() });

/** How to find a place in pixels again. */
const sight = z.strictObject({
  text: template.optional(),
  picture: z.base64().optional(),
  /** Text on the same line, which tells twins apart. */
  near: template.optional(),
  /** From the anchor's centre to the place. */
  offset: point.optional(),
  /** Fractions of the area, used only by `resilient` replay when the anchor is not found. */
  fallback: point.optional(),
  /** A digest of the area's pixels when this was recorded, and the place in them. */
  known: z
    .string()
    .regex(/^\w+ -?\d+ -?\d+$/)
    .optional(),
});
export type Sight = z.infer<typeof sight>;

/** What an action set off. It is armed before the action and awaited with it. */
const effect = z.union([
  z.strictObject({ response: z.string().regex(/^[A-Z]+ \S+$/) }),
  /** `elsewhere`: it may lead to another origin. */
  z.strictObject({ navigation: z.string(), elsewhere: flag }),
  /** `reaction`: the page answered after a delay, with no single request or navigation to wait for. */
  z.enum(['popup', 'download', 'dialog', 'close', 'reaction', 'requests']),
]);
export type Effect = z.infer<typeof effect>;

/** How site tools, and plans of version 1, read a value, an object or a list by locators. */
export type Reading =
  | {
      on?: Locator;
      as: 'text' | 'number' | 'checked' | 'exists' | 'name' | 'ownText';
      attribute?: string;
      pattern?: string;
      join?: string;
      comma?: true;
      optional?: true;
    }
  | { fields: Record<string, Reading> }
  | { each: Locator; item: Reading };

const reading: z.ZodType<Reading> = z.lazy(() =>
  z.union([
    z.strictObject({
      on: locator.optional(),
      as: z.enum(['text', 'number', 'checked', 'exists', 'name', 'ownText']),
      attribute: z.string().optional(),
      pattern: z.string().max(500).optional(),
      join: z.string().optional(),
      comma: flag,
      optional: flag,
    }),
    z.strictObject({ fields: z.record(z.string(), reading) }),
    z.strictObject({ each: locator, item: reading }),
  ]),
);

const common = {
  /** Which clause of a literal instruction the step belongs to. */
  clause: z.int().min(0).optional(),
  /** The page changed on a timer before this step, so the step waits for it to rest. */
  afterRest: flag,
  /** Nothing else says that the last click has been answered, so the step waits for its requests. */
  afterRequests: flag,
  /** The step waits for all the work that the last action or the page's load began. */
  settled: flag,
  /** Work that was pending when the step was recorded, and that it need not wait for. */
  harmless: z.array(z.string()).optional(),
  /** It is done to each match of its target. */
  each: flag,
  /** Lists are scrolled until the target exists. */
  scrolls: flag,
  effects: z.array(effect).optional(),
  /** Skipped when this yields an empty text. */
  when: template.optional(),
};
/** `at` is a place within the target, in fractions of its sides. */
const aimed = { on: locator.optional(), sight: sight.optional(), at: point.optional() };
const sought = { on: locator.optional(), text: template, kind: z.string().optional() };
const step = <const Kind extends string, Shape extends z.ZodRawShape>(kinds: Kind[], shape: Shape) =>
  z.strictObject({ do: z.literal(kinds), ...shape, ...common });

export const stepSchema = z.discriminatedUnion('do', [
  step(['click', 'doubleClick', 'rightClick', 'hover', 'longPress'], {
    ...aimed,
    /** `now`: skipped if the target is not there. `whenever`: done when and if it shows up. */
    optional: z.enum(['now', 'whenever']).optional(),
    /** The target holds other controls, which the click must miss. */
    clear: flag,
  }),
  step(['check', 'uncheck', 'scrollTo', 'locate', 'expand', 'collapse', 'openTab', 'openMenu'], {
    on: locator,
    /** It is no plain checkbox or radio. */
    drawn: flag,
  }),
  step(['fill', 'type'], {
    ...aimed,
    value: template,
    origins: z.array(z.string()).optional(),
    /** With no target: the keys are for a text field, so one must have the focus. */
    atCaret: flag,
    /** The widget, where it is no plain text field. */
    as: z.enum(['keys', 'boxes', 'date', 'editor', 'slider', 'cell']).optional(),
  }),
  step(['select'], { on: locator, option: text }),
  /** For a drawn select, and for several choices. */
  step(['pick'], { on: locator, options: z.array(template).min(1), how: z.enum(['also', 'not']).optional() }),
  /** For a dialog that is part of the page: by its button `on`, or else by Escape. */
  step(['closeDialog'], { on: locator.optional() }),
  step(['upload'], { on: locator, file: template, chooser: flag }),
  step(['press'], { on: locator.optional(), key: template }),
  step(['drag'], {
    ...aimed,
    to: locator.optional(),
    toSight: sight.optional(),
    toFraction: point.optional(),
  }),
  step(['scroll'], { on: locator.optional(), direction: z.enum(['up', 'down', 'left', 'right']) }),
  step(['goto'], { url: template }),
  step(['back', 'forward', 'reload'], {}),
  /** `tab` counts from 0, in the order in which tabs were opened. */
  step(['switchTab'], { tab: z.int().min(0).default(0) }),
  step(['acceptDialog', 'dismissDialog'], { value: template.optional() }),
  step(['read'], { reading }),
  step(['extract'], { data: extraction }),
  step(['remember'], { name: template, reading: expression }),
  step(['waitForText'], { text: template, gone: flag, timeout: z.int().optional() }),
  step(['expectHolds'], {
    says: template,
    check: expression,
    /** It is about a message that goes again, so it does not wait for the page to settle. */
    brief: flag,
  }),
  step(['pageTool'], { name: z.string(), args: z.record(z.string(), z.json()) }),
  /** A site tool that a model called. It is looked up by name each time. */
  step(['tool'], {
    name: z.string(),
    args: z.record(z.string(), z.union([template, z.number(), z.boolean()])),
  }),
  /** A person took over here, and is asked to again. */
  step(['handoff'], { reason: template }),
  step(['waitFor'], { on: locator.optional(), route: z.string().optional(), timeout: z.int().optional() }),
  step(['expectText'], {
    ...sought,
    times: template.optional(),
    /** It was a whole label when it was recorded. */
    whole: flag,
    /** The words on a button or a tab are no message. */
    message: flag,
  }),
  step(['expectNoText'], {
    ...sought,
    /** The text is expected to come and go, so having been shown does not count against it. */
    gone: flag,
  }),
  step(['expectState'], {
    on: locator,
    state: z.enum([
      'visible',
      'hidden',
      'checked',
      'unchecked',
      'enabled',
      'disabled',
      'focused',
      'selected',
      'unselected',
      'expanded',
      'collapsed',
    ]),
    /** It is no plain form control, so Playwright's own matcher will not do. */
    byClass: flag,
  }),
  step(['expectValue', 'expectOption', 'expectContent'], { on: locator, value: template }),
  step(['expectHeld'], {
    on: locator,
    value: template,
    match: z.enum(['part', 'among']).optional(),
    not: flag,
  }),
  step(['expectUrl', 'expectTitle', 'expectDialog'], { value: template, part: flag, not: flag }),
  step(['expectTable'], {
    on: locator,
    rows: z.array(z.array(template)),
    /** The table may hold other rows too. */
    among: flag,
  }),
  step(['expectSeen', 'expectUnseen'], {
    on: locator.optional(),
    text: template,
    near: template.optional(),
    times: template.optional(),
  }),
  step(['pinText'], { on: locator, text: template }),
  step(['pinPicture'], {
    on: locator.optional(),
    /** The part of the target that is compared, in fractions of its sides. */
    part: z.strictObject({ x: z.number(), y: z.number(), width: z.number(), height: z.number() }).optional(),
    /** A PNG in base64 or, in a plan's file, the name of one beside it. */
    picture: z.string().regex(/^([\w+/=]*|[\w.-]+\.png)$/),
  }),
]);

export type Step = z.infer<typeof stepSchema>;
export type StepOf<Kind extends Step['do'], Each = Step> = Each extends { do: infer Own }
  ? Kind extends Own
    ? Each
    : never
  : never;
