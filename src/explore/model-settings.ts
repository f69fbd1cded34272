// The model that the live page names. Its key goes to the system's keychain, and never to a file or to the page.
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { conceal } from '../core/concealed.js';
import { readText, writeAtomically } from '../core/files.js';
import { checked, type Endpoint } from '../core/options.js';

const blankIsAbsent = (type: z.ZodType<string>) =>
  z.preprocess((text) => String(text ?? '').trim() || undefined, type.optional());
const settingsSchema = z.object({
  name: blankIsAbsent(z.string().max(200)),
  baseURL: blankIsAbsent(z.url({ protocol: /^https?$/ })),
  key: blankIsAbsent(z.string().max(1000)),
});

type Named = Pick<Endpoint, 'name' | 'baseURL'>;

/** A key belongs to the provider or the server that it was entered for. */
const accountOf = ({ name, baseURL }: Named) =>
  baseURL ? new URL(baseURL).origin : (name.split('/')[0] ?? name);

async function keychainEntry(model: Named) {
  const { AsyncEntry } = await import('@napi-rs/keyring');
  return new AsyncEntry('sightspec', accountOf(model));
}

export class ModelSettings {
  model?: Named;
  private readonly file: string;
  private readonly keys = new Map<string, string>();

  constructor(runsDir: string) {
    this.file = path.join(runsDir, 'model.json');
    if (fs.existsSync(this.file)) this.take(JSON.parse(readText(this.file)));
  }

  private take(given: unknown): string | undefined {
    const { name, baseURL, key } = checked(settingsSchema, given, 'settings');
    this.model = name ? { name, baseURL } : undefined;
    return key;
  }

  /** Gives a line on where the key went. */
  async save(given: unknown): Promise<string> {
    const key = this.take(given);
    writeAtomically(this.file, JSON.stringify(this.model ?? {}));
    if (!this.model || !key) return 'Saved.';
    conceal(key, 'API_KEY');
    this.keys.set(accountOf(this.model), key);
    return keychainEntry(this.model)
      .then((entry) => entry.setPassword(key))
      .then(
        () => "Saved. The key is in the system's keychain.",
        () =>
          'Saved. No keychain answers on this system, so the key is kept only until sightspec explore ends.',
      );
  }

  async endpoint(): Promise<Endpoint | undefined> {
    const { model } = this;
    if (!model) return undefined;
    const stored = () =>
      keychainEntry(model)
        .then((entry) => entry.getPassword())
        .catch(() => undefined);
    return { ...model, apiKey: this.keys.get(accountOf(model)) ?? (await stored()) ?? undefined };
  }
}
