import { dialects } from '@cucumber/gherkin';
import type { GherkinDocument } from '@cucumber/messages' with { 'resolution-mode': 'import' };
import { UsageError } from '../core/errors.js';
import { shown } from '../core/files.js';

/** Cucumber takes a mistyped first step for a description, so the scenario could pass without it. */
export function refuseLostSteps({ feature }: GherkinDocument, file: string, text: string): void {
  const dialect = feature && dialects[feature.language];
  if (!dialect) return;
  const { given, when, then, and, but } = dialect;
  const keywords = [...given, ...when, ...then, ...and, ...but].filter((keyword) => keyword !== '* ');
  const keywordOf = (line: string) => {
    const plain = line.trim().replace(/:?\s+/g, ' ').toLowerCase();
    return keywords.find((keyword) => plain.startsWith(keyword.toLowerCase()));
  };

  for (const { background, scenario } of feature.children.flatMap((child) => child.rule?.children ?? child)) {
    const node = background ?? scenario;
    const lines = node?.description.split('\n') ?? [];
    // A sentence that wraps may well go on with "and" or "when".
    const lost = lines.find((line, at) => keywordOf(line) && /^\s*$|[.!?]\s*$/.test(lines[at - 1] ?? ''));
    if (!node || lost === undefined) continue;
    const below = text.split('\n').slice(node.location.line);
    const line = node.location.line + below.findIndex((each) => each.trim() === lost.trim()) + 1;
    throw new UsageError(
      `${shown(file)}:${line}: this looks like a step, but would be read as a description.`,
      [
        `Start it with "${keywordOf(lost)}", in that letter case and with a plain space. If it is a description, reword it.`,
      ],
    );
  }
}
