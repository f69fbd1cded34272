import fs from 'node:fs';

/** A file that the build puts in `dist/assets`, beside the bundles. */
export function readAsset(name: string): string {
  return fs.readFileSync(new URL(`./assets/${name}`, import.meta.url), 'utf8');
}

export function ownVersion(): string {
  return (JSON.parse(readAsset('../../package.json')) as { version: string }).version;
}
