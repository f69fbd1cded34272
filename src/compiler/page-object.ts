import { printKey, printString, type PrintContext } from '../codegen/print.js';
import type { Tool, Toolbox } from '../tools/toolbox.js';
import { emitTool } from './emit-tool.js';
import { formatted } from './format.js';
import { Needs } from './needs.js';
import { supportFile } from './support-file.js';

function method(tool: Tool, helper: PrintContext['helper']): string {
  const types = tool.params.map(
    ({ name, type, required, values }) =>
      `${name}${required ? '' : '?'}: ${values ? values.map(printString).join(' | ') : type}`,
  );
  const param = (name: string) => {
    const { type, required } = tool.params.find((each) => each.name === name) ?? {};
    return {
      code: required ? `args.${name}` : `(args.${name} ?? '')`,
      given: `args.${name}`,
      isString: type === 'string' || type === 'enum',
    };
  };
  const { lines, result } = emitTool(tool, undefined, [], { page: 'page', param, helper }, true);
  const args =
    types.length > 0
      ? `args: { ${types.join('; ')} }${tool.params.some(({ required }) => required) ? '' : ' = {}'}`
      : '';
  const comment = tool.description
    ? `/** ${tool.description.replace(/\s+/g, ' ').replaceAll('*/', '* /')} */\n`
    : '';
  return `${comment}async ${printKey(tool.name)}(${args}) {\n${[...lines, `return ${result};`].join('\n')}\n},`;
}

/** A typed module with a method for each tool. It needs only Playwright. */
export function pageObject({ tools }: Toolbox, file: string): Promise<string> {
  const needs = new Needs();
  const methods = [...tools.values()].map((tool) => method(tool, needs.use));
  const watch = `await ${needs.use('watchContext')}(page.context());\n`;
  const body = `${watch}return {\n${methods.join('\n')}\n};`;
  return formatted(
    `${supportFile([...needs.locals.keys(), 'Page'])}\nexport async function siteTools(page: Page) {\n${body}\n}\n`,
    file,
  );
}
