import fs from 'node:fs';
import { chromiumPath } from 'sightspec';

const SHELL = '/usr/bin/chromium-headless-shell';

/** Debian's headless shell opens a page in a third of the time. Playwright's own default is one too. */
export const executablePath = chromiumPath() && fs.existsSync(SHELL) ? SHELL : chromiumPath();
