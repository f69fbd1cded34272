/** What the tags that sightspec gives a meaning to ask for. */
export function controlsOf(tags: string[]): {
  declare?: 'skip' | 'fixme' | 'only';
  slow: boolean;
  timeout?: number;
} {
  const lower = tags.map((tag) => tag.toLowerCase());
  const timeout = lower.findLast((tag) => /^@timeout:\d+$/.test(tag));
  return {
    declare: (['skip', 'fixme', 'only'] as const).find((name) => lower.includes(`@${name}`)),
    slow: lower.includes('@slow'),
    timeout: timeout === undefined ? undefined : Number(timeout.split(':')[1]),
  };
}
