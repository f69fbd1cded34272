import fs from 'node:fs';

/** Ours by the name of the page script's function, and Playwright's by its method. */
function labelOf(owner, method, params) {
  const [, asked] = /"k":"name","v":\{"s":"(\w+)"/.exec(JSON.stringify(params?.arg ?? '')) ?? [];
  return asked ?? (owner._type === 'CDPSession' ? params.method : method);
}

/**
 * With PROFILE set, notes where the time of `body` goes. Each moment counts for the oldest call to the
 * browser that is open, and for "no call" where there is none: our own code, the runner's, or a pause.
 */
export async function profiled(page, name, body) {
  if (!process.env.PROFILE || !page) return body();
  const connection = page._connection;
  const send = connection.sendMessageToServer;
  const [open, spent] = [new Set(), {}];
  let last = performance.now();
  const account = () => {
    const [{ label } = { label: 'no call' }] = open;
    (spent[label] ??= { calls: 0, ms: 0 }).ms += performance.now() - last;
    last = performance.now();
  };
  connection.sendMessageToServer = async (owner, method, params, ...rest) => {
    const call = { label: labelOf(owner, method, params) };
    account();
    open.add(call);
    (spent[call.label] ??= { calls: 0, ms: 0 }).calls++;
    try {
      return await send.call(connection, owner, method, params, ...rest);
    } finally {
      account();
      open.delete(call);
    }
  };
  try {
    return await body();
  } finally {
    account();
    connection.sendMessageToServer = send;
    fs.appendFileSync('profile.ndjson', `${JSON.stringify({ name, spent })}\n`);
  }
}
