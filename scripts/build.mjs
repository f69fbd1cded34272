import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { build } from 'esbuild';

const require = createRequire(import.meta.url);
fs.rmSync('dist', { recursive: true, force: true });

// Few large files load faster than many small ones; what is imported lazily stays in chunks of its own.
await build({
  entryPoints: {
    index: 'src/index.ts',
    reporter: 'src/reporter/index.ts',
    gherkin: 'src/gherkin/index.ts',
    // Required, not imported, at a point where nothing can be awaited.
    scrub: 'src/trace/scrub.ts',
    sightkick: 'src/sightkick.ts',
    runtime: 'src/runtime.ts',
    cli: 'src/cli/main.ts',
    'list-reporter': 'src/compiler/list-reporter.ts',
  },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  packages: 'external',
});

await build({
  entryPoints: {
    page: 'src/devices/browser/page/index.ts',
    live: 'src/reporter/player/live.ts',
    player: 'src/reporter/player/index.ts',
    style: 'src/reporter/player/player.css',
  },
  outdir: 'dist/assets',
  bundle: true,
  minify: true,
  format: 'iife',
  target: 'es2022',
});

fs.cpSync('src/plans/support', 'dist/assets/support', { recursive: true });
fs.copyFileSync(
  'node_modules/dom-accessibility-api/LICENSE.md',
  'dist/assets/dom-accessibility-api.LICENSE.md',
);
fs.chmodSync('dist/cli.js', 0o755);
if (!process.argv.includes('--no-types'))
  execFileSync(process.execPath, [require.resolve('typescript/bin/tsc')], { stdio: 'inherit' });
