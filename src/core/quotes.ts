/** A quoted value in straight, single or curly quotes. An apostrophe inside a word opens and closes nothing, and a quote before a word opens an inner one. */
export const QUOTED =
  /"((?:(?<=[\s(])"[\p{L}\p{N}][^"]*"(?=[^"]*")|[^"\\]|\\.)*)"|[“„”«]([^“”»]*)[“”»]|(?<![\p{L}\p{N}])['‘’](.*?)['’](?![\p{L}\p{N}])/gsu;

export function unquote([, double, curly, single]: RegExpMatchArray | RegExpExecArray): string {
  return double?.replace(/\\(["\\])/g, '$1') ?? curly ?? single ?? '';
}
