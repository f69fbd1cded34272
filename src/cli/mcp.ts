import fs from 'node:fs';
import { McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import * as z from 'zod';
import { awaitQuestions, giveAnswers } from '../assist/questions.js';
import { Job, lastFailures, startTests } from '../assist/test-run.js';
import { ownVersion } from '../core/assets.js';
import { parse } from './command.js';

export const usage = `sightspec mcp

An MCP server on standard input and output, for a coding assistant. Start it in the project's folder.
Its tools run the tests with the assistant as the model, answer, read failures and compile.`;

/** Under the minute after which clients give up on a call. */
const PATIENCE = 45_000;

const text = (words: string) => ({ type: 'text' as const, text: words });
const picture = (file?: string) =>
  file && fs.existsSync(file)
    ? [
        {
          type: 'image' as const,
          mimeType: file.endsWith('.png') ? 'image/png' : 'image/jpeg',
          data: fs.readFileSync(file, 'base64'),
        },
      ]
    : [];
const notAFlag = z.string().regex(/^(?!-)/, 'may not start with a dash');
const filters = z.array(notAFlag).default([]).describe('Test files, or parts of their paths');

export async function run(args: string[]): Promise<number> {
  parse(args, {});
  const server = new McpServer({ name: 'sightspec', version: ownVersion() });
  let job: Job | undefined;

  async function progress() {
    const questions = await awaitQuestions(job ? PATIENCE : 8000, () => job?.code !== undefined);
    if (questions.length > 0)
      return {
        content: questions.flatMap(({ picture: file, ...question }) => [
          text(JSON.stringify({ ...question, picture: file })),
          ...picture(file),
        ]),
      };
    if (job?.code === undefined)
      return {
        content: [
          text(
            job ? 'Still at work. Call `answer` with no answers to go on waiting.' : 'No question is open.',
          ),
        ],
      };
    return { content: [text(`It ended with code ${job.code}.\n${job.output}`)] };
  }

  async function start(next: () => Job) {
    await job?.stop();
    job = next();
    return progress();
  }

  server.registerTool(
    'run',
    {
      description:
        'Runs tests, with you as the model for steps that have no plan. Gives the open questions, or the outcome.',
      inputSchema: z.object({
        filters,
        grep: z.string().optional(),
        mode: z.enum(['auto', 'replay', 'record']).optional(),
      }),
    },
    ({ filters: files, grep, mode }) =>
      start(() => startTests([...files, ...(grep ? [`--grep=${grep}`] : [])], mode)),
  );
  server.registerTool(
    'answer',
    {
      description:
        "Answers open questions, each with an object that fits the question's schema. Gives the next questions, or the outcome.",
      inputSchema: z.object({
        answers: z
          .record(z.string(), z.record(z.string(), z.unknown()))
          .default({})
          .describe('By question id'),
      }),
    },
    ({ answers }) => {
      giveAnswers(Object.entries(answers));
      return progress();
    },
  );
  server.registerTool(
    'failures',
    {
      description: 'The failed tests of the last run, each with its error and its screen.',
      inputSchema: z.object({}),
    },
    () => {
      const failures = lastFailures();
      const content =
        failures?.flatMap((failure) => [
          text(`${failure.test}\n${failure.error}`),
          ...picture(failure.picture),
        ]) ?? [];
      return {
        content:
          content.length > 0 ? content : [text(failures ? 'No test failed.' : 'No run has ended yet.')],
      };
    },
  );
  server.registerTool(
    'compile',
    {
      description: 'Compiles recorded tests to plain Playwright specs, and runs them to verify them.',
      inputSchema: z.object({ out: notAFlag.describe('The folder to write to'), filters }),
    },
    ({ out, filters: files }) =>
      start(() => new Job([process.argv[1] ?? '', 'compile', '--out', out, ...files])),
  );

  await server.connect(new StdioServerTransport());
  await new Promise((resolve) => process.stdin.once('close', resolve));
  await job?.stop();
  return 0;
}
