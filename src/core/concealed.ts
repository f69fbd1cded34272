const labelsByValue = new Map<string, string>();

/** Plain parameters that went into a password field in this test. They are kept out of reports only. */
export const plainPasswords = new Set<string>();

/** From now on, this process redacts `value` from all that it writes. A field drops the space around it. */
export function conceal(value: string, name: string): void {
  labelsByValue.set(value.trim() || value, `[secret ${name.replace(/[^\w.-]/g, '_')}]`);
}

export function concealed(): ReadonlyMap<string, string> {
  return labelsByValue;
}
