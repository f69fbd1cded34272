import { once } from 'node:events';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Word } from 'tesseract-wasm';

/** Starting a thread takes as long as reading this many lines. */
const LINES_PER_THREAD = 25;
const MOST_THREADS = Math.min(4, availableParallelism());

const idle: Worker[] = [];

function startThread(): Worker {
  const manifest = createRequire(import.meta.url).resolve('sightspec/package.json');
  // The test runner's loaders would only slow the start.
  return new Worker(manifest.replace(/package\.json$/, 'dist/ocr-thread.js'), { execArgv: [] });
}

async function recogniseOnThread(lines: ImageData[]): Promise<Word[][]> {
  const thread = idle.pop() ?? startThread();
  thread.ref();
  thread.postMessage(lines);
  const [words] = (await once(thread, 'message')) as [Word[][]];
  thread.unref();
  idle.push(thread);
  return words;
}

/** The words in each picture of a line. Many lines are shared among threads. */
export async function recognise(lines: ImageData[]): Promise<Word[][]> {
  const threads = Math.min(MOST_THREADS, Math.ceil(lines.length / LINES_PER_THREAD));
  const share = Math.ceil(lines.length / threads);
  const batches = Array.from({ length: threads }, (_, at) => lines.slice(at * share, (at + 1) * share));
  return (await Promise.all(batches.map(recogniseOnThread))).flat();
}
