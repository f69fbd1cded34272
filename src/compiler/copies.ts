import path from 'node:path';
import type { Recording } from '../plans/plan.js';
import { memberNameIn, sitesOf, type Site } from './call-sites.js';
import { toolboxOf, type Listing } from './listing.js';
import type { Module, Modules } from './modules.js';
import type { Needs } from './needs.js';
import { ModuleRewriter, type Destination } from './rewrite-module.js';

export interface Compiled {
  /** The source that it came from. */
  from: string;
  file: string;
  body: string;
  needs: Needs[];
  /** The projects in which it runs. Empty for a module that only serves specs. */
  projects: string[];
  /** For a spec: the copies of modules that it imports. */
  modules: Compiled[];
}

/** Where compiled files go, and the copies of the user's modules that use sightspec. */
export class Copies {
  readonly recordings = new Map<Site, Recording[]>();
  /** The calls of tests that open or switch tabs. */
  readonly tabbed = new Set<Site>();
  /** Secrets whose value stood in the source. */
  readonly secrets: Record<string, string> = {};
  readonly destination: Destination;
  private readonly made = new Map<Module, Compiled>();

  constructor(
    private readonly listing: Listing,
    readonly modules: Modules,
    readonly outDir: string,
    testFiles: string[],
  ) {
    this.destination = {
      outDir,
      secrets: this.secrets,
      secretNames: modules.secretNames,
      memberName: memberNameIn([...new Set(testFiles.flatMap((file) => modules.closure(file)))]),
      toolbox: toolboxOf(listing),
      copyOf: (file) => (this.isNeeded(file) ? this.placeOf(file) : undefined),
      usesTabs: (site) => this.tabbed.has(site),
      recordingsOf: (site) => this.recordings.get(site) ?? [],
    };
  }

  placeOf(file: string): string {
    const parts = path.relative(this.listing.rootDir, file).split(path.sep);
    return path.join(this.outDir, ...parts.filter((part) => part !== '..'));
  }

  isNeeded(file: string): boolean {
    return this.modules.closure(file).some((module) => module.importsSightspec || sitesOf(module).size > 0);
  }

  /** The copies of a file and of all that it reaches, its own first. */
  of(file: string): Compiled[] {
    return this.modules
      .closure(file)
      .filter((module) => this.isNeeded(module.file))
      .map((module) => this.made.get(module) ?? this.rewrite(module));
  }

  private rewrite(module: Module): Compiled {
    const rewriter = new ModuleRewriter(module, this.destination);
    const body = rewriter.rewrite();
    const copy = {
      from: module.file,
      file: this.placeOf(module.file),
      body,
      needs: [rewriter.needs],
      projects: [],
      modules: [],
    };
    this.made.set(module, copy);
    return copy;
  }
}
