import fs from 'node:fs';
import { test } from 'sightspec';
import { FLOWS } from './flows.js';

const [add, remove, , complete, , , read, rename] = FLOWS;
const about = (flow, wording, reached) =>
  flow.app.items.map((item) => ({
    app: flow.app,
    goal: wording(item),
    reached: (state) => reached(state, item),
  }));

const GOALS = [
  ...FLOWS,
  ...about(
    add,
    (item) => `add one ${item} to the cart`,
    (state, item) => Object.keys(state.cart).join() === item,
  ),
  ...about(
    remove,
    (item) => `get rid of the ${item}`,
    (state, item) => !state.cart[item] && Object.keys(state.cart).length === 2,
  ),
  ...about(
    complete,
    (item) => `tick off ${item}`,
    (stored, item) =>
      stored.match(/"completed":true/g)?.length === 1 && stored.includes(`"${item}","completed":true`),
  ),
  ...about(
    read,
    (item) => `read the mail about ${item}`,
    (all, item) =>
      all
        .filter((mail) => mail.read)
        .map(({ subject }) => subject)
        .join() === item,
  ),
];

// Each pair is a true claim and a false one about the app as it opens.
const CLAIMS = [
  [add, 'a Desk lamp is on offer', 'a Sofa is on offer'],
  [add, 'the Floor lamp costs $10.00', 'the Oak chair costs $10.00'],
  [add, 'ada is signed in', 'nobody is signed in'],
  [remove, 'the cart holds an Oak chair', 'the cart is empty'],
  [remove, 'the total is $28.00', 'the total is $82.00'],
  [complete, 'Walk dog is on the list', 'Wash car is on the list'],
  [complete, '3 items are left', 'Buy milk is ticked off'],
  [read, 'there is a mail about an Invoice', 'there is a mail about a Refund'],
  [read, 'the Welcome mail went to b@b.test', 'the inbox is empty'],
  [rename, 'there is a node named Beta', 'there is a node named Delta'],
];

const note = (run) => fs.appendFileSync('runs.ndjson', `${JSON.stringify(run)}\n`);
const attempt = (call) =>
  call.then(
    () => undefined,
    (error) => `${error.name}: ${error.message.slice(0, 400)}`,
  );
test.use({ agentOptions: { maxSteps: 8, findTimeout: 500 } });

for (const [index, { app, goal, reached }] of GOALS.entries()) {
  test(`goal ${index}: ${goal}`, async ({ page, agent }, { title }) => {
    await app.open(page, app.items);
    const until = async () => reached(await app.state(page));
    const error = await attempt(agent.act(goal, { until }));
    note({ title, kind: 'goal', error, truth: await until() });
    test.skip(error !== undefined, 'no plan is kept');
  });
}

for (const [{ app }, ...claims] of CLAIMS) {
  for (const claim of claims) {
    test(`claim: ${claim}`, async ({ page, agent }, { title }) => {
      await app.open(page, app.items);
      const error = await attempt(agent.assert(claim));
      note({ title, kind: 'claim', error, truth: claim === claims[0] });
      test.skip(error !== undefined, 'no plan is kept');
    });
  }
}
