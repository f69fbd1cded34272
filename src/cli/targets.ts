import type { Browser } from '@playwright/test';
import { UsageError } from '../core/errors.js';
import type { Box } from '../core/geometry.js';
import type { ModelRequest } from '../core/model.js';
import { isModel, resolveOptions, type Endpoint } from '../core/options.js';
import { decode } from '../vision/picture.js';

export interface Sample {
  id: string;
  instruction: string;
  kind: string;
  box: Box;
  image(): Buffer;
}

const LABELS = [
  'Save',
  'Cancel',
  'Export',
  'Settings',
  'Sign out',
  'Add item',
  'Archive',
  'Share',
  'Refresh',
  'Help',
];
const ICONS = {
  plus: 'M12 4v16M4 12h16',
  'close (X)': 'M5 5l14 14M19 5L5 19',
  'menu (three lines)': 'M4 6h16M4 12h16M4 18h16',
  'check mark': 'M4 13l5 5L20 6',
  'left arrow': 'M20 12H4l7-7M4 12l7 7',
};

export function configuredEndpoint(): Endpoint {
  const options = resolveOptions({});
  if (!options.model || isModel(options.model))
    throw new UsageError('No model is named.', [
      'Set SIGHTSPEC_MODEL, for example to ollama/qwen3-vl:4b-instruct.',
    ]);
  return options.model;
}

export async function requestFor(instruction: string, image: Buffer): Promise<ModelRequest> {
  const { width, height } = await decode(image);
  const screenshot = { data: image, mimeType: image[0] === 0x89 ? 'image/png' : 'image/jpeg', width, height };
  return {
    task: 'locate',
    instruction,
    screenshot,
    device: 'browser',
    history: [],
    notes: [],
    tools: [],
    signal: new AbortController().signal,
  };
}

/** Screens with buttons and icons at known places. The same count always gives the same set. */
export async function renderSamples(browser: Browser, count: number): Promise<Sample[]> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const things = [
    ...LABELS.map((label) => ({
      instruction: `the "${label}" button`,
      kind: 'text',
      size: [130, 44],
      html: label,
    })),
    ...Object.entries(ICONS).map(([name, d]) => ({
      instruction: `the ${name} icon`,
      kind: 'icon',
      size: [40, 40],
      html: `<svg width="24" height="24" fill="none" stroke="#fff" stroke-width="2.5"><path d="${d}"/></svg>`,
    })),
  ];
  const samples: Sample[] = [];
  for (let index = 0; index < count; index++) {
    // 7 and 30 share no factor, so no two things land in the same cell.
    const placed = things.map(({ size: [width = 0, height = 0], ...thing }, at) => {
      const cell = (at * 7 + index * 13 + 22) % 30;
      return {
        ...thing,
        box: { x: 40 + (cell % 6) * 205, y: 50 + Math.floor(cell / 6) * 135, width, height },
      };
    });
    const style = ({ x, y, width, height }: Box) =>
      `position:fixed;left:${x}px;top:${y}px;width:${width}px;height:${height}px;border:0;border-radius:8px;background:#28406b;color:#fff;font:17px sans-serif`;
    await page.setContent(
      placed.map(({ box, html }) => `<button style="${style(box)}">${html}</button>`).join(''),
    );
    const image = await page.screenshot();
    const { instruction, kind, box } = placed[(index * 4) % placed.length] as (typeof placed)[number];
    samples.push({ id: `rendered-${index}`, instruction, kind, box, image: () => image });
  }
  await page.close();
  return samples;
}
