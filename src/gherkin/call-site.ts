import { fileURLToPath } from 'node:url';
import vm from 'node:vm';

export interface CallSite {
  file: string;
  /** Calls a function as if from that place. Playwright files a test under whoever declares it. */
  call(declare: (...args: never[]) => void, ...args: unknown[]): void;
}

/** The place from which `callee` was called. */
export function callSiteOf(callee: (...args: never[]) => unknown): CallSite {
  const { prepareStackTrace } = Error;
  const holder: { stack?: NodeJS.CallSite[] } = {};
  // The raw position is wanted, since Playwright applies source maps to it itself.
  Error.prepareStackTrace = (_error, frames) => frames;
  Error.captureStackTrace(holder, callee);
  const [frame] = holder.stack ?? [];
  Error.prepareStackTrace = prepareStackTrace;
  const filename = frame?.getFileName() ?? '';
  const position = {
    filename,
    lineOffset: (frame?.getLineNumber() ?? 1) - 1,
    columnOffset: (frame?.getColumnNumber() ?? 1) - 1,
  };
  const relay = vm.compileFunction('declare(...args)', ['declare', 'args'], position) as (
    declare: unknown,
    args: unknown[],
  ) => void;
  return {
    file: filename.startsWith('file:') ? fileURLToPath(filename) : filename,
    call: (declare, ...args) => relay(declare, args),
  };
}
