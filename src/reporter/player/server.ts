// The live page's line to its server.
const token = location.search;
let queue: Promise<unknown> = Promise.resolve();

export const addressOf = (path: string) => `/${path}${token}`;

export const notices: { show?: (text: string, isError: boolean) => void } = {};

/** Gives the reply, or nothing after it has shown the refusal. */
export async function send<Reply>(name: string, body: unknown = {}): Promise<Reply | undefined> {
  const response = await fetch(addressOf(name), { method: 'POST', body: JSON.stringify(body) }).catch(
    () => undefined,
  );
  if (response?.ok) return (await response.json()) as Reply;
  notices.show?.((await response?.text()) ?? 'sightspec is no longer running.', true);
  return undefined;
}

/** One at a time, so that clicks and keys arrive in the order in which they were made. */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const result = queue.then(work);
  queue = result.catch(() => {});
  return result;
}
