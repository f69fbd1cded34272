import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as pause } from 'node:timers/promises';

// `hit` reports what was really operated. A beacon is not a request that a plan would wait for.
const PRELUDE = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<style>body { font: 16px 'Liberation Sans', sans-serif }</style>
<script>
  const hit = (what) => void navigator.sendBeacon('/hit?page=' + location.pathname.split('/')[1], what);
  const say = (text) => document.body.append(Object.assign(document.createElement('p'), { textContent: text }));
</script>`;

export async function listen(server: http.Server) {
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => void server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close };
}

/** Serves `render(path)`. Its log of hits, by the first segment of the page's path, is the judge of a test. */
export async function serveSite(
  render: (path: string, request: http.IncomingMessage) => string | { redirect: string } | undefined,
) {
  const hits: Record<string, string[]> = {};
  const server = http.createServer(async (request, response) => {
    const url = new URL(request.url, 'http://site');
    const body = await text(request).catch(() => '');
    if (url.pathname === '/hit') (hits[url.searchParams.get('page')] ??= []).push(body);
    await pause(Number(url.searchParams.get('delay')));
    const page =
      url.pathname === '/hit' || url.pathname.startsWith('/api') ? '' : render(url.pathname, request);
    if (typeof page === 'object') return response.writeHead(302, { location: page.redirect }).end();
    response
      .writeHead(page === undefined ? 404 : 200, { 'content-type': 'text/html' })
      .end(page && PRELUDE + page);
  });
  const takeHits = async () => {
    await pause(100);
    const taken = { ...hits };
    for (const key of Object.keys(hits)) delete hits[key];
    return taken;
  };
  return { ...(await listen(server)), takeHits };
}
