import fs from 'node:fs';
import path from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

/** The system's Chromium, when Playwright's own (at `ownPath`) is not installed. */
export function systemChromium(ownPath: string): string | undefined {
  const [, root, revision] = /^(.*)chromium(-\d+)/.exec(ownPath) ?? [];
  if (fs.existsSync(ownPath) || fs.existsSync(`${root}chromium_headless_shell${revision}`)) return undefined;
  const dirs = (process.env.PATH ?? '').split(path.delimiter);
  const candidates = NAMES.flatMap((name) => dirs.map((dir) => path.join(dir, name)));
  return [...candidates, ...USUAL_PLACES].find((file) => fs.existsSync(file));
}
