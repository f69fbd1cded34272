import path from 'node:path';
import { relativePath } from './files.js';

/** Marks a test that stands for a Gherkin scenario. It holds the feature's path and line. */
export const FEATURE_ANNOTATION = 'feature';

export interface TestFacts {
  configFile?: string;
  file: string;
  /** Without the project and the file. */
  title: string[];
  project: string;
}

export function projectRoot(configFile: string | undefined): string {
  return configFile ? path.dirname(configFile) : process.cwd();
}

/** What a plan is filed under. */
export function identify({ configFile, file, title, project }: TestFacts) {
  return { file: relativePath(projectRoot(configFile), file), title, project: project || undefined };
}
