import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const REPO = path.resolve(import.meta.dirname, '../..');

/** Makes a folder in which projects find the built package under node_modules, as a user's would. */
export default function install() {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'sightspec-projects-')));
  const modules = path.join(root, 'node_modules');
  for (const part of ['dist', 'package.json', 'skills']) {
    if (fs.existsSync(path.join(REPO, part)))
      fs.cpSync(path.join(REPO, part), path.join(modules, 'sightspec', part), { recursive: true });
  }
  for (const name of fs.readdirSync(path.join(REPO, 'node_modules')))
    fs.symlinkSync(path.join(REPO, 'node_modules', name), path.join(modules, name));
  process.env.PROJECTS_ROOT = root;
  return () =>
    process.env.KEEP_PROJECTS ? console.log(root) : fs.rmSync(root, { recursive: true, force: true });
}
