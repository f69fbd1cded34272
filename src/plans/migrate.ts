type Data = Record<string, unknown>;

const isData = (value: unknown): value is Data => typeof value === 'object' && value !== null;

/** Version 1 did not note where a navigation ended. */
const effectFromVersion1 = (effect: unknown) =>
  isData(effect) && 'navigation' in effect ? { ...effect, elsewhere: true } : effect;

/** Version 1 gave every step its tab, and named the list to scroll. Both are now found when the step runs. */
function stepFromVersion1({ tab, scroller, ...step }: Data): Data {
  return {
    ...step,
    ...(step.do === 'switchTab' ? { tab } : {}),
    ...(scroller ? { scrolls: true } : {}),
    ...(Array.isArray(step.effects) ? { effects: step.effects.map(effectFromVersion1) } : {}),
  };
}

/** A stored plan in today's format. What is not a plan of an earlier version is left for the schema to judge. */
export function migrated(plan: unknown): unknown {
  if (!isData(plan) || plan.version !== 1 || !Array.isArray(plan.calls)) return plan;
  const calls = plan.calls.map((call: unknown) =>
    isData(call) && Array.isArray(call.steps)
      ? { ...call, steps: call.steps.map((step: unknown) => (isData(step) ? stepFromVersion1(step) : step)) }
      : call,
  );
  return { ...plan, version: 2, calls };
}
