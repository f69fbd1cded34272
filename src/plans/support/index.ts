// These helpers serve replay and, copied beside them, compiled specs. They import only Playwright.
export * from './addresses.js';
export * from './conditions.js';
export * from './dialogs.js';
export * from './effects.js';
export * from './gestures.js';
export * from './reading.js';
export * from './rest.js';
export * from './secrets.js';
export * from './text.js';
