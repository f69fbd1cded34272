import fs from 'node:fs/promises';

const EMBEDDED = /(?<=data:image\/jpeg;base64,)[\w+/=]+/g;
/** That of the frames, so that coding them again changes next to nothing. */
const QUALITY = 35;

/** The browser codes its JPEGs for speed. Coded for size, the same frames take half the room in a report. */
export async function shrinkFramesIn(files: string[]): Promise<void> {
  const { default: sharp } = await import('sharp');
  const smaller = new Map<string, string>();
  for (const file of files) {
    const text = await fs.readFile(file, 'utf8');
    for (const [frame] of text.matchAll(EMBEDDED))
      if (!smaller.has(frame))
        smaller.set(
          frame,
          (await sharp(Buffer.from(frame, 'base64')).jpeg({ quality: QUALITY }).toBuffer()).toString(
            'base64',
          ),
        );
    await fs.writeFile(
      file,
      text.replace(EMBEDDED, (frame) => smaller.get(frame) ?? frame),
    );
  }
}
