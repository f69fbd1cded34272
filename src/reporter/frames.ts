import fs from 'node:fs';
import type { TestResult } from '@playwright/test/reporter';
import { digest } from '../core/files.js';

/** The frames that a test's steps carry, by id. Reading them from attachments also works on merged blobs. */
export function attachedFrames({ attachments }: TestResult): Map<string, Buffer> {
  const frames = new Map<string, Buffer>();
  for (const { contentType, path, body } of attachments) {
    const content = /^image\/(jpeg|svg\+xml)$/.test(contentType)
      ? (body ?? (path && fs.existsSync(path) && fs.readFileSync(path)))
      : undefined;
    const embedded =
      content && contentType !== 'image/jpeg' ? /base64,([^"]*)"/.exec(content.toString())?.[1] : undefined;
    const image = embedded ? Buffer.from(embedded, 'base64') : content;
    if (image) frames.set(digest(image), image);
  }
  return frames;
}
