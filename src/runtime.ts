// What a compiled spec imports for the steps that plain Playwright cannot say. No model is used.
export { looksLike, placeOf, timesSeen } from './plans/sight.js';
