import { parseArgs, type ParseArgsConfig } from 'node:util';
import { UsageError, messageOf } from '../core/errors.js';

type Flags = NonNullable<ParseArgsConfig['options']>;

export interface Command {
  usage: string;
  /** Gives the exit code. */
  run(args: string[]): Promise<number> | number;
}

export function parse<const Options extends Flags>(
  args: string[],
  options: Options,
): ReturnType<typeof parseArgs<{ options: Options; allowPositionals: true }>> {
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    throw new UsageError(messageOf(error).replace(/\. To specify.*/s, '.'), [
      'Add --help to see the options.',
    ]);
  }
}

export const configFlag = { config: { type: 'string', short: 'c' } } as const;
