// These helpers serve replay and, copied beside them, compiled specs. They import only Playwright.
export * from './effects.js';
export * from './reading.js';
export * from './rest.js';
export * from './secrets.js';
export * from './text.js';
