const quoted = (word: string) => (/^[\w./:@=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/**
 * A command that runs some tests in a mode. cmd.exe and PowerShell quote differently, so on Windows what
 * would need quotes becomes a wildcard: Playwright reads files and titles as patterns.
 */
export function testCommand(
  mode: string,
  { file, grep, project }: { file: string; grep?: string; project?: string },
  platform = process.platform,
): string {
  const isWindows = platform === 'win32';
  const word = (text: string, wildcard = '.') =>
    isWindows ? text.replace(/\\.|[^\p{L}\p{N}_./:-]/gu, wildcard) : quoted(text);
  const run = [
    'npx playwright test',
    word(file),
    ...(grep ? ['-g', word(grep)] : []),
    ...(project ? [`--project=${word(project, '*')}`] : []),
  ].join(' ');
  return isWindows ? `cmd /c "set SIGHTSPEC_MODE=${mode}&& ${run}"` : `SIGHTSPEC_MODE=${mode} ${run}`;
}
