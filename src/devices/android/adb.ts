import { execFile } from 'node:child_process';
import { GuiError, UsageError } from '../../core/errors.js';
import type { Point } from '../../core/geometry.js';
import type { Device } from '../../loop/device.js';
import { keyCode } from './keys.js';

const whole = ({ x, y }: Point) => [x, y].map((value) => String(Math.round(value)));

/** An Android device or emulator, through the `adb` command. */
export function adbDevice({ serial, adb = 'adb' }: { serial?: string; adb?: string } = {}): Device {
  const run = (...args: string[]) =>
    new Promise<Buffer>((resolve, reject) => {
      execFile(
        adb,
        [...(serial ? ['-s', serial] : []), ...args],
        { encoding: 'buffer', maxBuffer: 2 ** 26, timeout: 30_000 },
        (error, stdout, stderr) =>
          // The error's own message repeats the command, with any text that was typed.
          error
            ? reject(
                new GuiError(`could not run adb ${args.slice(0, 3).join(' ')}.`, [
                  stderr.toString().trim() || String(error.code),
                ]),
              )
            : resolve(stdout),
      );
    });
  const input = async (...args: string[]) => void (await run('shell', 'input', ...args));
  return {
    async screenshot() {
      const output = await run('exec-out', 'screencap', '-p');
      // A device with several displays prints a warning first.
      return output.subarray(Math.max(output.indexOf('\x89PNG', 0, 'latin1'), 0));
    },
    tap: (point) => input('tap', ...whole(point)),
    swipe: (from, to, milliseconds) => input('swipe', ...whole(from), ...whole(to), String(milliseconds)),
    press: (key) => input('keyevent', String(keyCode(key))),
    async type(text) {
      if (/[^\n\x20-\x7e]/.test(text)) throw new UsageError('can type only ASCII over adb.');
      // `input text` reads "%s" as a space, so a text that holds one is sent in two parts.
      for (const part of text.split(/(\n)|(?<=%)(?=s)/).filter(Boolean)) {
        // adb hands its arguments to the device's shell, and single quotes keep that from reading them.
        await (part === '\n'
          ? input('keyevent', String(keyCode('Enter')))
          : input('text', `'${part.replaceAll(' ', '%s').replaceAll("'", "'\\''")}'`));
      }
    },
  };
}
