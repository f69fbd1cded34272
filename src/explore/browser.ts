import { chromium, type Browser } from '@playwright/test';
import { systemChromium } from '../core/chromium.js';

export function launchChromium(options: Parameters<typeof chromium.launch>[0] = {}): Promise<Browser> {
  return chromium.launch({ executablePath: systemChromium(chromium.executablePath()), ...options });
}
