import { UsageError, quoteAll } from '../core/errors.js';
import { nearest } from '../core/labels.js';

/** Gives `file:line`. It is worked out only for an error. */
export type Place = () => string;

export function fault(place: Place, cause: string): UsageError {
  return new UsageError(`${place()}: ${cause}`);
}

export function unknownName(place: Place, kind: string, name: string, known: Iterable<string>): UsageError {
  const candidates = nearest(name, known);
  return fault(
    place,
    `there is no ${kind} "${name}".${candidates.length > 0 ? ` Nearest: ${quoteAll(candidates)}` : ''}`,
  );
}
