// What cucumber-js gives a World.
import { buffer } from 'node:stream/consumers';
import type { Readable } from 'node:stream';
import type { TestInfo } from '@playwright/test';

type Kind = string | { mediaType: string; fileName?: string };

export function worldOptions(testInfo: TestInfo) {
  const attach = async (data: string | Buffer | Readable, kind: Kind = 'text/plain', done?: () => void) => {
    const { mediaType, fileName = 'attachment' } = typeof kind === 'string' ? { mediaType: kind } : kind;
    const contentType = mediaType.replace(/^base64:/, '');
    const body =
      typeof data === 'string'
        ? Buffer.from(data, contentType === mediaType ? 'utf8' : 'base64')
        : Buffer.isBuffer(data)
          ? data
          : await buffer(data);
    await testInfo.attach(fileName, { body, contentType });
    done?.();
  };
  return {
    attach,
    log: (text: string) => attach(text),
    link: (...urls: string[]) => attach(urls.join('\n'), 'text/uri-list'),
    parameters: {},
  };
}

/** A World keeps a member that it has made read-only, as one does that has a `page` getter. */
export function lend(world: object, fixtures: object): object {
  for (const [name, fixture] of Object.entries(fixtures)) Reflect.set(world, name, fixture);
  return world;
}

export function resultSince(began: number, error?: { message?: string; stack?: string }, status?: string) {
  const ms = performance.now() - began;
  const failure = error && Object.assign(new Error(error.message), { stack: error.stack });
  return {
    error: failure,
    result: {
      status: status ?? (error ? 'FAILED' : 'PASSED'),
      duration: { seconds: Math.floor(ms / 1000), nanos: Math.round((ms % 1000) * 1e6) },
      message: error?.message,
      exception: error && { type: 'Error', message: error.message, stackTrace: error.stack },
    },
  };
}
