import { redact } from './redact.js';

/** The base of every error that sightspec raises on purpose. Details go on indented lines. */
export class SightspecError extends Error {
  override name = 'SightspecError';

  constructor(
    readonly headline: string,
    readonly details: string[] = [],
  ) {
    super([headline, ...details.map((line) => line.replace(/^/gm, '  '))].join('\n'));
  }
}

/** The test, an option or a file is wrong; running again will not help. */
export class UsageError extends SightspecError {
  override name = 'UsageError';
}

/** The model's endpoint could not be reached, or refused the request. */
export class TransportError extends SightspecError {
  override name = 'TransportError';
}

/** The model answered, but with nothing that may be carried out. */
export class InvalidDecisionError extends SightspecError {
  override name = 'InvalidDecisionError';
}

/** The app did not do or show what was asked. */
export class GuiError extends SightspecError {
  override name = 'GuiError';
}

/** No target could be settled on, so no input was sent. */
export class UntouchedError extends GuiError {}

/** A stored step found no single thing to act on, and no input was sent for it. */
export class DriftError extends UntouchedError {
  constructor(
    headline: string,
    readonly why: 'missing' | 'covered' | 'ambiguous' = 'missing',
    details: string[] = [],
  ) {
    super(headline, details);
  }
}

/** A decision is refused. The reason goes back to the model as feedback. */
export class Rejection extends Error {
  constructor(
    readonly guard: 'schema' | 'batch' | 'bounds' | 'stale' | 'policy' | 'target' | 'evidence',
    reason: string,
  ) {
    super(reason);
  }
}

/** Makes an error point at the user's line instead of ours. */
export function pointedAt<Thrown extends Error>(error: Thrown, stack = ''): Thrown {
  error.stack = `${error.name}: ${error.message}\n${stack}`;
  return error;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function quoteAll(values: readonly string[], most = 12): string {
  // Redacted first, since a secret that is cut short would no longer be recognised.
  const unique = [...new Set(values.map(redact))];
  const shown = unique.slice(0, most).map((value) => JSON.stringify(value.slice(0, 60)));
  return shown.join(', ') + (unique.length > most ? `, and ${unique.length - most} more` : '');
}
