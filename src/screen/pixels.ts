import { shift, type Box } from '../core/geometry.js';
import type { CapturedNode } from './tree.js';

/** The lines that OCR read in a picture, as children for that picture's node. */
export function nodesFromLines(
  lines: { text: string; box: Box }[],
  { ref, box: origin }: Pick<CapturedNode, 'ref' | 'box'>,
): CapturedNode[] {
  return lines.map(({ text, box }) => {
    const common = { ref, box: shift(box, origin), states: ['ocr' as const] };
    return { ...common, tag: 'line', children: [{ ...common, tag: '#text', text, joint: '\n' as const }] };
  });
}
