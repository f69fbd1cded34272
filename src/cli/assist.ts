import { awaitQuestions, giveAnswers, type Question } from '../assist/questions.js';
import { UsageError, messageOf } from '../core/errors.js';
import { parse } from './command.js';

export const usage = `sightspec assist [--json] [--answer ID=JSON]... [--wait SECONDS]

Lets a coding assistant be the model. Run the tests in the background with SIGHTSPEC_MODEL=assistant.
This gives answers, waits briefly, and prints the questions that are open.

  --answer ID=JSON  The answer to a question: an object that fits its schema
  --json            Print [{ id, prompt, picture, schema }], where picture is a file
  --wait SECONDS    How long to wait for a question (default 8)`;

function answerIn(given: string): [string, unknown] {
  const [, id, json] = /^([^=]+)=(.*)$/s.exec(given) ?? [];
  if (id === undefined || json === undefined)
    throw new UsageError(`--answer needs ID=JSON, and got: ${given.slice(0, 80)}`);
  try {
    return [id.trim(), JSON.parse(json)];
  } catch (error) {
    throw new UsageError(`The answer to ${id} is not valid JSON: ${messageOf(error)}`);
  }
}

function inText(questions: Question[]): string {
  if (questions.length === 0) return 'No question is open. The run has ended, or is still at work.';
  const told = new Set<string>();
  // Questions of one kind open with the same rules and have the same schema, which are printed once.
  const once = (part: string, instead: string) => (told.size === told.add(part).size ? instead : part);
  const blocks = questions.map(({ id, prompt, picture, schema }) => {
    // Page text must not drive the terminal.
    const [rules = '', ...rest] = prompt.replace(/[^\P{Cc}\n]/gu, ' ').split('\n\n');
    return [
      `=== ${id}`,
      once(rules, '(The same rules.)'),
      ...rest,
      `Picture: ${picture}`,
      `Schema: ${once(JSON.stringify(schema), 'the same')}`,
    ].join('\n');
  });
  return [
    ...blocks,
    `Answer with: npx sightspec assist ${questions.map(({ id }) => `--answer '${id}={…}'`).join(' ')}`,
  ].join('\n\n');
}

export async function run(args: string[]): Promise<number> {
  const { values } = parse(args, {
    json: { type: 'boolean' },
    answer: { type: 'string', multiple: true },
    wait: { type: 'string', default: '8' },
  });
  if (!(Number(values.wait) >= 0))
    throw new UsageError(`--wait needs a number of seconds, and got: ${values.wait}`);
  giveAnswers((values.answer ?? []).map(answerIn));
  const questions = await awaitQuestions(Number(values.wait) * 1000);
  console.log(values.json ? JSON.stringify(questions) : inText(questions));
  return 0;
}
