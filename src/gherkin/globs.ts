import path from 'node:path';
import fastGlob from 'fast-glob';

/** The files that match, with absolute paths, in a steady order. */
export function filesMatching(
  patterns: string | string[],
  dir: string,
  options: { dot?: boolean } = {},
): string[] {
  const found = fastGlob.sync(patterns, { cwd: dir, ignore: ['**/node_modules/**'], ...options });
  return [...new Set(found.map((file) => path.resolve(dir, file)))].sort();
}
