import path from 'node:path';
import type { Page } from '@playwright/test';
import { createAgent } from '../agent/standalone.js';
import { UsageError } from '../core/errors.js';
import { shown, writeAtomically } from '../core/files.js';
import { apply } from '../codegen/apply.js';
import { named } from '../codegen/chain.js';
import { lowerLocator } from '../codegen/lower-locator.js';
import { atRest, watchContext } from '../runtime/index.js';
import { offerOf, typedArg } from '../tools/calls.js';
import { viewAt, type Component } from '../tools/corpus.js';
import { segmentOf } from '../tools/locators.js';
import { faultsIn } from '../tools/corpus.js';
import { readToolbox, type Toolbox } from '../tools/toolbox.js';
import { launchChromium } from '../explore/browser.js';
import { parse } from './command.js';

export const usage = `sightspec tools <action> [--dir .sightkick]

  list                                 Each tool, with its params and view
  build [--out FILE]                   The compiled tools, as JSON
  emit [--out FILE]                    A typed page-object module
  call NAME [param=value...] --url URL Run one tool
  check [URL...] [--url BASE]          Report components that the live site no longer has

  --storage-state FILE                 Start signed in, for call and check`;

type Flags = { url?: string; 'storage-state'?: string };

async function withPage<T>(flags: Flags, work: (page: Page) => Promise<T>): Promise<T> {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ baseURL: flags.url, storageState: flags['storage-state'] });
    await watchContext(page.context());
    return await work(page);
  } finally {
    await browser.close();
  }
}

function call(toolbox: Toolbox, toolsDir: string, [name = '', ...pairs]: string[], flags: Flags) {
  const { url } = flags;
  if (!name || !url) throw new UsageError('Name a tool and a page: sightspec tools call NAME --url URL');
  const args = pairs.map((pair) => {
    const [, key = pair, text = ''] = /^(\w+)=(.*)$/s.exec(pair) ?? [];
    return [key, typedArg(toolbox.tools.get(name), key, text)] as const;
  });
  return withPage(flags, async (page) => {
    await page.goto(url);
    return (await createAgent(page, { toolsDir, frames: 'none' })).tool(name, Object.fromEntries(args));
  });
}

async function missingIn(page: Page, components: Component[], above: Component[] = []): Promise<string[]> {
  const missing: string[] = [];
  for (const component of components) {
    const chain = [...above, component];
    const { expr } = lowerLocator(chain.map(segmentOf), named('page')).call('count');
    const count = await apply(expr, { page, params: {}, quietly: (run) => run() } as Parameters<
      typeof apply
    >[1]);
    missing.push(
      ...(count
        ? await missingIn(page, component.children, chain)
        : [
            `${component.place()}: ${chain.map(({ name }) => name).join(' ')} matches nothing (${component.selectors.join(', ')})`,
          ]),
    );
  }
  return missing;
}

function check({ views }: Toolbox, given: string[], flags: Flags): Promise<number> {
  const urls =
    given.length > 0 ? given : views.flatMap(({ url, route }) => url ?? (/[*:]/.test(route) ? [] : route));
  if (urls.length === 0 || urls.some((url) => !URL.canParse(url, flags.url)))
    throw new UsageError('Say where the site is: sightspec tools check --url BASE');
  return withPage(flags, async (page) => {
    const unseen = new Set(views);
    let faults = 0;
    for (const url of urls) {
      await page.goto(url);
      await atRest(page);
      const view = viewAt(views, page.url());
      const missing = view ? await missingIn(page, view.components) : ['no view has a route that fits it'];
      if (view) unseen.delete(view);
      console.log(
        [`${missing.length > 0 ? 'drift' : 'ok   '} ${view?.name ?? ''} ${page.url()}`, ...missing].join(
          '\n  ',
        ),
      );
      faults += missing.length;
    }
    for (const { name } of unseen) console.log(`not visited: ${name}. Pass an address for it.`);
    return Number(faults > 0);
  });
}

export async function run(args: string[]): Promise<number> {
  const {
    values,
    positionals: [action = 'list', ...rest],
  } = parse(args, {
    dir: { type: 'string' },
    url: { type: 'string' },
    out: { type: 'string' },
    'storage-state': { type: 'string' },
  });
  const dir = path.resolve(values.dir ?? '.sightkick');
  const toolbox = readToolbox(dir);
  if (!toolbox) throw new UsageError(`There is no tool layer in ${shown(dir)}.`);
  const all = [...toolbox.tools.values()];
  const tools = all.filter(({ fault }) => !fault);
  if (action !== 'call') {
    const lost = all.flatMap(({ name, fault }) =>
      fault ? `${fault.message} The tool "${name}" is left out.` : [],
    );
    const idle = faultsIn(toolbox).filter((each) => !all.some(({ fault }) => fault === each));
    for (const line of new Set([...lost, ...idle.map(({ message }) => message)])) console.error(line);
  }
  const status = action !== 'call' && tools.length < all.length ? 1 : 0;
  const output = (text: string) =>
    values.out ? writeAtomically(values.out, `${text}\n`) : console.log(text);
  if (action === 'check') return (await check(toolbox, rest, values)) || status;
  if (action === 'call') {
    output(JSON.stringify(await call(toolbox, dir, rest, values), null, 2));
  } else if (action === 'emit') {
    const { pageObject } = await import('../compiler/page-object.js');
    output(
      (
        await pageObject(
          { ...toolbox, tools: new Map(tools.map((tool) => [tool.name, tool])) },
          path.resolve(values.out ?? 'site-tools.ts'),
        )
      ).trimEnd(),
    );
  } else if (action === 'build') {
    const views = toolbox.views.map(({ name, route }) => ({ name, route }));
    output(
      JSON.stringify(
        {
          version: 1,
          name: toolbox.name,
          views,
          tools: tools.map((tool) => ({ ...tool, ...offerOf(tool) })),
        },
        null,
        2,
      ),
    );
  } else if (action === 'list') {
    output(
      tools
        .map(({ name, params, view, description }) =>
          `${name}(${params.map((param) => `${param.name}${param.required ? '' : '?'}: ${param.type}`).join(', ')})${view ? ` in ${view}` : ''}  ${description}`.trim(),
        )
        .join('\n'),
    );
  } else {
    throw new UsageError(`"${action}" is not one of: list, build, emit, call, check.`);
  }
  return status;
}
