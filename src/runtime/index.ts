// These helpers serve replay and, copied beside them, compiled specs. They need only Playwright.
export { counted, label, matching, words } from '../core/text.js';
export * from '../widgets/text-field.js';
export * from './addresses.js';
export * from './conditions.js';
export * from './dialogs.js';
export * from './effects.js';
export * from './gestures.js';
export * from './lists.js';
export * from './matchers.js';
export * from './reading.js';
export * from './regions.js';
export * from './rest.js';
export * from './secrets.js';
export * from './selectors.js';
export * from './settle.js';
export * from './showing.js';
export * from './tabs.js';
export * from './watch.js';
