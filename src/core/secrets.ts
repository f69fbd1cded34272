import { conceal } from './concealed.js';
import { UsageError } from './errors.js';

/** A value that may be typed and is never shown. */
export class Secret {
  readonly #value: string;

  constructor(
    readonly name: string,
    value: string,
  ) {
    this.#value = value;
    conceal(value, name);
  }

  reveal(): string {
    return this.#value;
  }

  toString(): string {
    return `[secret ${this.name}]`;
  }

  toJSON(): string {
    return this.toString();
  }
}

/** Reads the environment variable `name`, unless `value` is given. */
export function secret(name: string, value = process.env[name]): Secret {
  if (!value) {
    throw new UsageError(`secret('${name}') has no value.`, [
      `Set the environment variable ${name}. A value that stands in a test's source is shown in reports.`,
    ]);
  }
  return new Secret(name, value);
}

/** How a feature file or a task names a secret. Group 1 is the environment variable. */
export const SECRET_MENTION = /\{secret:(\w+)\}/;
