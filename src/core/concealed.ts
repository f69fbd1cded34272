const labelsByValue = new Map<string, string>();

/** From now on, this process redacts `value` from all that it writes. */
export function conceal(value: string, name: string): void {
  labelsByValue.set(value, `[secret ${name.replace(/[^\w.-]/g, '_')}]`);
}

export function concealed(): ReadonlyMap<string, string> {
  return labelsByValue;
}
