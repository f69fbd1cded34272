import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { build } from 'esbuild';

const require = createRequire(import.meta.url);
const { dependencies, peerDependencies, optionalDependencies } = require('../package.json');
fs.rmSync('dist', { recursive: true, force: true });

// Few large files load faster than many small ones; what is imported lazily stays in chunks of its own.
const { metafile } = await build({
  metafile: true,
  entryPoints: {
    index: 'src/index.ts',
    reporter: 'src/reporter/index.ts',
    gherkin: 'src/gherkin/index.ts',
    // Required, not imported, at a point where nothing can be awaited.
    scrub: 'src/trace/scrub.ts',
    'ocr-thread': 'src/vision/ocr-thread.ts',
    sightkick: 'src/sightkick.ts',
    runtime: 'src/runtime-entry.ts',
    cli: 'src/cli/main.ts',
    'list-reporter': 'src/compiler/list-reporter.ts',
  },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  external: Object.keys({ ...dependencies, ...peerDependencies, ...optionalDependencies }),
});

// What is no dependency, as the MCP server is not, is bundled, so its licence goes along.
const bundled = Object.keys(metafile.inputs).flatMap(
  (file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? [],
);
fs.writeFileSync(
  'dist/THIRD-PARTY-LICENSES',
  [...new Set(bundled)]
    .map((dir) => `${dir.replace(/.*node_modules\//, '')}\n\n${fs.readFileSync(`${dir}/LICENSE`, 'utf8')}`)
    .join('\n\n'),
);

await build({
  entryPoints: {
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

// One expression, so that it serves both as a script and as the source of a selector engine.
await build({
  entryPoints: { page: 'src/page/index.ts' },
  outdir: 'dist/assets',
  bundle: true,
  minify: true,
  format: 'iife',
  globalName: 'script',
  banner: { js: '(() => {' },
  footer: { js: 'return script; })()' },
  target: 'es2022',
});

// The compiler cuts the helper file of compiled specs from these.
const filesIn = (dir) =>
  fs
    .readdirSync(dir)
    .sort()
    .map((name) => `${dir}/${name}`);
const helpers = [
  'src/core/text.ts',
  'src/core/concealed.ts',
  'src/core/redact.ts',
  'src/core/expression.ts',
  'src/core/control.ts',
  'src/core/query.ts',
  'src/playwright/unreported.ts',
  'src/checks/values.ts',
  'src/checks/scalars.ts',
  'src/checks/order.ts',
  'src/checks/evaluate.ts',
  ...filesIn('src/widgets'),
  ...filesIn('src/runtime'),
]
  .filter((file) => !/\/(index|page-script|recognise)\.ts$/.test(file))
  .map((file) => fs.readFileSync(file, 'utf8').replace(/^(\/\/.*\n)+/, ''));
fs.writeFileSync('dist/assets/support.ts', helpers.join('\n'));
const glue = await build({
  entryPoints: ['src/language/completion.ts'],
  bundle: true,
  format: 'esm',
  write: false,
});
const { completionGlue } = await import(
  `data:text/javascript,${encodeURIComponent(glue.outputFiles[0].text)}`
);
fs.writeFileSync('dist/phrases.steps.ts', completionGlue());
fs.chmodSync('dist/cli.js', 0o755);
const withTypes = !process.argv.includes('--no-types');
if (withTypes) {
  execFileSync(process.execPath, [require.resolve('typescript/bin/tsc')], { stdio: 'inherit' });
  // Both kinds of project can import CommonJS declarations, so one set serves both.
  fs.writeFileSync('dist/types/package.json', '{ "type": "commonjs" }\n');
}

// `require` gets the ES module itself, so there is one instance. Plug'n'Play has no loader for that.
const REFUSE_PNP = `if (process.versions.pnp) throw new Error("sightspec cannot be loaded through Yarn Plug'n'Play. Set 'nodeLinker: node-modules' in .yarnrc.yml, and run yarn install.");\n`;
for (const entry of Object.values(require('../package.json').exports).filter((each) => each.require)) {
  fs.writeFileSync(
    entry.require.default,
    `${REFUSE_PNP}module.exports = require('./${path.basename(entry.default)}');\n`,
  );
  if (withTypes) fs.copyFileSync(entry.require.types, entry.types);
}
// The reporter is a default export, which tools only see when it is spelled out.
fs.writeFileSync(
  'dist/reporter.cjs',
  "exports.__esModule = true;\nexports.default = require('./reporter.js').default;\n",
);
