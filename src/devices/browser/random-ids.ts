/** Whether letters of both cases are a random id, as "GQRgLfIZ", and not words, as "saveDraft" or "getURL". */
export function looksRandom(token: string): boolean {
  if (!/[a-z]/.test(token) || !/[A-Z]/.test(token)) return false;
  const isWord = (part: string) =>
    /^[A-Z]?[a-z]+$|^[A-Z]{2,4}$/.test(part) && /[aeiouy]/i.test(part) && !/^.$|[^aeiouy]{5}/i.test(part);
  return !token
    .split(/[^a-zA-Z]+|(?<=[a-z])(?=[A-Z])/)
    .filter(Boolean)
    .every(isWord);
}
