import { centre, toGrid } from '../../core/geometry.js';
import { addUsage, type ModelRequest, type Usage } from '../../core/model.js';
import type { EndpointModel } from './endpoint-model.js';
import { sizedFor } from './pictures.js';

const LONGEST_DESCRIPTION = 8000;
const BRIEF = [
  'Describe the screenshot for someone who cannot see it, as JSON with the keys title, layout, buttons, fields, links and text.',
  'The last four are lists of {"label","x","y"}, with a value for fields. Copy labels exactly. x and y run 0-1000 from the top left.',
].join(' ');

async function describeByOcr({ screenshot }: ModelRequest): Promise<string> {
  const [{ readLines }, { decode }] = await Promise.all([
    import('../../vision/ocr.js'),
    import('../../vision/picture.js'),
  ]);
  const picture = await decode(screenshot.data);
  const lines = await readLines(picture);
  const [title] = lines.toSorted((a, b) => b.box.height - a.box.height);
  const text = lines.map(({ text: label, box }) => {
    const { x, y } = toGrid(centre(box), picture);
    return { label, x: Math.round(x), y: Math.round(y) };
  });
  return JSON.stringify({
    title: title?.text,
    layout: 'Read by OCR from top to bottom. Any text may be a button, a link or the label of a field.',
    text,
  });
}

/** The screen in words, for a planner that cannot see. */
export async function describeScreen(
  by: EndpointModel | 'ocr',
  request: ModelRequest,
  usage: Usage,
): Promise<string> {
  if (by === 'ocr') return (await describeByOcr(request)).slice(0, LONGEST_DESCRIPTION);
  const image = await sizedFor(by.connection, request.screenshot);
  const completion = await by.chat({
    system: BRIEF,
    user: 'Describe it.',
    image,
    roomy: true,
    signal: request.signal,
  });
  addUsage(usage, completion.usage);
  return completion.text.slice(0, LONGEST_DESCRIPTION);
}
