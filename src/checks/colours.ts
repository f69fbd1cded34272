// The colour that a person would call something.
import { type ScreenNode, within, textsIn, lineage, joined } from '../screen/tree.js';

const HUES: [upTo: number, name: string][] = [
  [16, 'red'],
  [42, 'orange'],
  [68, 'yellow'],
  [175, 'green'],
  [255, 'blue'],
  [335, 'purple'],
  [360, 'red'],
];
const PLAIN_COLOURS = ['black', 'grey', 'white'];

function colourName(css = ''): string | undefined {
  const [red, green = 0, blue = 0] = /rgba?\((\d+), (\d+), (\d+)/.exec(css)?.slice(1).map(Number) ?? [];
  if (red === undefined) return undefined;
  const [most, least] = [Math.max(red, green, blue), Math.min(red, green, blue)];
  if (most - least < (least > 200 ? 14 : 45)) return PLAIN_COLOURS[Number(most > 80) + Number(least > 225)];
  const hue = (Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI;
  return HUES.find(([upTo]) => (hue + 360) % 360 <= upTo)?.[1];
}

/** The colour that a person would give it: of most of its text, else of its icon, else of its own ground. */
export function colourOf(node: ScreenNode): string | undefined {
  const parts = within(node).filter((each) => !each.unseen);
  const size = textsIn(node).length;
  const grounds = lineage(node)
    .slice(1, 4)
    .filter((each) => textsIn(each).length === size || each.role === 'row');
  const texts = textsIn(node);
  const lengthIn = (look?: string) => joined(texts.filter((text) => text.look === look)).length;
  const [ink] = [...new Set(texts.map(({ look }) => look))].sort((a, b) => lengthIn(b) - lengthIn(a));
  const names = [ink, ...[...parts, ...grounds].map(({ paint }) => paint)].flatMap(
    (css) => colourName(css) ?? [],
  );
  return names.find((name) => !PLAIN_COLOURS.includes(name)) ?? names[0];
}
