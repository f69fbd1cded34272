import { format, resolveConfig } from 'prettier';

/** Playwright's own style, for a project with no settings. */
const DEFAULTS = { singleQuote: true, printWidth: 100 };

/** Lays code out as the project's Prettier settings say for `file`. */
export async function formatted(code: string, file: string): Promise<string> {
  const own = (await resolveConfig(file, { editorconfig: true })) ?? DEFAULTS;
  // The text of a template literal is the test's data, and plugins are installed for the project's own Prettier.
  return format(code, {
    ...own,
    filepath: file,
    plugins: [],
    embeddedLanguageFormatting: 'off',
    endOfLine: 'lf',
  });
}
