import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test as baseTest } from '@playwright/test';

export const PICTURES = 'sightspec-pictures';

/** A picture that the compiler has put beside the specs, in base64. */
export function pictureFile(name: string, from = dirname(baseTest.info().file)): string {
  const file = join(from, PICTURES, name);
  if (existsSync(file)) return readFileSync(file, 'base64');
  if (dirname(from) === from) throw new Error(`${PICTURES}/${name} is missing. Compile again.`);
  return pictureFile(name, dirname(from));
}
