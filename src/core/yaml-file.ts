import { LineCounter, isNode, parseDocument } from 'yaml';
import type * as z from 'zod';
import { UsageError, messageOf } from './errors.js';
import { readText, shown } from './files.js';
import { likeliestIssue } from './options.js';

export interface YamlFile {
  data: unknown;
  /** `file:line` of the value at a path, or of the nearest value above it. */
  where(path: readonly PropertyKey[]): string;
  /** The data, checked. An error names the line of the first fault. */
  as<T>(schema: z.ZodType<T>): T;
}

export function readYaml(file: string, advice: string[] = []): YamlFile {
  const lineCounter = new LineCounter();
  const document = parseDocument(readText(file), { lineCounter, prettyErrors: false });
  const at = (offset: number) => `${shown(file)}:${Math.max(1, lineCounter.linePos(offset).line)}`;
  const [fault] = document.errors;
  if (fault) throw new UsageError(`${at(fault.pos[0])}: not valid YAML: ${fault.message}`, advice);

  const where = (path: readonly PropertyKey[]): string => {
    const node: unknown = document.getIn(path, true);
    if (isNode(node) && node.range) return at(node.range[0]);
    return path.length > 0 ? where(path.slice(0, -1)) : at(0);
  };
  let data: unknown;
  try {
    data = document.toJS();
  } catch (error) {
    throw new UsageError(`${at(0)}: not valid YAML: ${messageOf(error)}`, advice);
  }
  return {
    data,
    where,
    as(schema) {
      // A file is read once, so compiling the schema would cost more than it saves.
      const result = schema.safeParse(data, { jitless: true });
      if (result.success) return result.data;
      const [issue] = result.error.issues.map(likeliestIssue);
      const path = [
        ...(issue?.path ?? []),
        ...(issue?.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : []),
      ];
      throw new UsageError(`${where(path)}: ${path.join('.') || 'the file'}: ${issue?.message}`, advice);
    },
  };
}
