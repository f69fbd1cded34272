import path from 'node:path';
import { relativePath } from './files.js';

/** Marks a test that stands for a Gherkin scenario. It holds the feature's path, from the spec file, and line. */
export const FEATURE_ANNOTATION = 'feature';
/** The globs of a scenario's step definitions. Reports hide an annotation that starts with an underscore. */
export const STEPS_ANNOTATION = '_steps';

/** Stands where a test's file would, in the plan of an agent that was created with a name. */
export const STANDALONE = '_standalone';

export interface TestFacts {
  configFile?: string;
  file: string;
  /** Without the project and the file. */
  title: string[];
  project: string;
  annotations: { type: string; description?: string }[];
}

export function projectRoot(configFile: string | undefined): string {
  return configFile ? path.dirname(configFile) : process.cwd();
}

export function featureOf({
  file,
  annotations,
}: Pick<TestFacts, 'file' | 'annotations'>): { file: string; steps: string[] } | undefined {
  const described = (type: string) => annotations.find((each) => each.type === type)?.description;
  const [, feature] = /^(.+\.(?:feature|md)):\d+$/i.exec(described(FEATURE_ANNOTATION) ?? '') ?? [];
  return feature === undefined
    ? undefined
    : {
        file: path.resolve(path.dirname(file), feature),
        steps: JSON.parse(described(STEPS_ANNOTATION) ?? '[]') as string[],
      };
}

/** What a plan is filed under. A scenario's plan belongs to its feature, whichever spec file declares it. */
export function identify(test: TestFacts) {
  const feature = featureOf(test);
  const file = relativePath(projectRoot(test.configFile), feature?.file ?? test.file);
  return { file, title: feature ? test.title.slice(-1) : test.title, project: test.project || undefined };
}
