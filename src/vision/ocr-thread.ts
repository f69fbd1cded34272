// A thread that runs Tesseract. Each message is a batch of pictures, with one line of text in each.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { parentPort } from 'node:worker_threads';
import { gunzipSync } from 'node:zlib';
import { createOCREngine } from 'tesseract-wasm';

const require = createRequire(import.meta.url);
const engine = await createOCREngine({
  wasmBinary: fs.readFileSync(require.resolve('tesseract-wasm').replace(/lib\.js$/, 'tesseract-core.wasm')),
});
engine.loadModel(
  gunzipSync(fs.readFileSync(require.resolve('@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz'))),
);
const settings = { user_defined_dpi: '300', tessedit_do_invert: '0', debug_file: '/dev/null' };
for (const [name, value] of Object.entries(settings)) engine.setVariable(name, value);

function wordsIn(line: ImageData) {
  engine.loadImage(line);
  engine.setVariable('tessedit_pageseg_mode', '7');
  return engine.getTextBoxes('word');
}

parentPort?.on('message', (lines: ImageData[]) => parentPort?.postMessage(lines.map(wordsIn)));
