import { readAsset } from '../core/assets.js';

let source: string | undefined;

/** The source of `src/page`, as one expression. The compiler writes it out in place of this function. */
export function pageScript(): string {
  return (source ??= readAsset('page.js').trim());
}
