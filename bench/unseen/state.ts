// Writes and reads each app's own state, and opens its pages.
import { app, sql } from './apps.ts';

const SCHEMA = {
  books: 'title TEXT NOT NULL, author TEXT, year INTEGER, price REAL, copies INTEGER',
  members: 'name TEXT NOT NULL, email TEXT, city TEXT, status TEXT, fines INTEGER',
};
const BOOKKEEPING = ['created', 'modified', 'creator', 'modifier', 'revision', 'type'];
const TABLES = "select name from sqlite_master where type = 'table' and name not like 'sqlite%'";

const inserts = (data) =>
  Object.entries(data).flatMap(([table, rows]) =>
    rows.map((row) => [
      `insert into ${table} (${Object.keys(row)}) values (${Object.keys(row).map(() => '?')})`,
      ...Object.values(row),
    ]),
  );

async function wiki(path, method = 'GET', body = undefined) {
  const response = await fetch((await app('wiki')).url + path, {
    method,
    headers: { 'X-Requested-With': 'TiddlyWiki' },
    body: body && JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${method} ${path}: ${response.status}`);
  return method === 'GET' ? response.json() : undefined;
}
const tiddlers = () => wiki('/recipes/default/tiddlers.json?exclude=bag');
const put = (note) => wiki(`/recipes/default/tiddlers/${encodeURIComponent(note.title)}`, 'PUT', note);
const remove = (title) => wiki(`/bags/default/tiddlers/${encodeURIComponent(title)}`, 'DELETE');

export async function seed(name, data) {
  const instance = await app(name);
  if (name === 'shop') {
    const tables = ['shop_product', 'shop_order', 'django_admin_log', 'django_session', 'sqlite_sequence'];
    sql(instance, [...tables.map((table) => [`delete from ${table}`]), ...inserts(data)]);
  } else if (name === 'db') {
    sql(instance, [
      ...sql(instance, [[TABLES]])[0].map((table) => [`drop table "${table.name}"`]),
      ...Object.keys(data).map((table) => [
        `CREATE TABLE ${table} (id INTEGER PRIMARY KEY, ${SCHEMA[table] ?? 'note TEXT'})`,
      ]),
      ...inserts(data),
    ]);
  } else {
    for (const { title } of await tiddlers()) await remove(title);
    await remove('$:/StoryList');
    await put({ title: '$:/SiteTitle', text: 'Summer fair' });
    await put({ title: '$:/SiteSubtitle', text: 'planning notes' });
    await put({ title: '$:/DefaultTiddlers', text: data.open.map((title) => `[[${title}]]`).join(' ') });
    for (const [i, note] of data.notes.entries()) {
      const modified = `202502${28 - i}120000000`;
      await put({ ...note, created: modified, modified });
    }
  }
}

// Tables of rows. A wiki's unsaved drafts and system tiddlers are not state.
export async function read(name) {
  const instance = await app(name);
  if (name === 'wiki') {
    const notes = (await tiddlers())
      .filter((note) => !note['draft.of'])
      .map((note) => ({
        ...Object.fromEntries(Object.entries(note).filter(([field]) => !BOOKKEEPING.includes(field))),
        tags: (note.tags ?? '').split(' ').filter(Boolean).sort().join(' '),
        text: (note.text ?? '').trim(),
      }));
    return { notes };
  }
  const names =
    name === 'shop' ? ['shop_product', 'shop_order'] : sql(instance, [[TABLES]])[0].map((t) => t.name);
  const tables = sql(
    instance,
    names.map((table) => [`select * from "${table}"`]),
  );
  return Object.fromEntries(names.map((table, i) => [table, tables[i]]));
}

// The users with a session in the shop's admin.
export async function loggedIn() {
  const { inflateSync } = await import('node:zlib');
  const [sessions, users] = sql(await app('shop'), [
    ['select session_data from django_session'],
    ['select id, username from auth_user'],
  ]);
  return sessions.flatMap(({ session_data: data }) => {
    const bytes = Buffer.from(data.split(':')[0].replace(/^\./, ''), 'base64url');
    const id = JSON.parse(String(data.startsWith('.') ? inflateSync(bytes) : bytes))._auth_user_id;
    return users.filter((user) => String(user.id) === id).map((user) => user.username);
  });
}

export async function open(page, name, path) {
  const { url } = await app(name);
  if (name === 'shop' && !path.includes('/login/')) {
    const login = `${url}/admin/login/?next=/admin/`;
    const form = await (await page.request.get(login)).text();
    const csrfmiddlewaretoken = form.match(/name="csrfmiddlewaretoken" value="(\w+)"/)[1];
    await page.request.post(login, {
      form: { csrfmiddlewaretoken, username: 'admin', password: 'admin-pass-1' },
    });
  }
  await page.goto(url + path);
  if (name === 'wiki') await page.locator('.tc-tiddler-frame').first().waitFor();
}

// The wiki saves in the background, up to a second or so after a change.
export async function saved(page, name) {
  if (name !== 'wiki') return page.waitForLoadState('load', { timeout: 3000 }).catch(() => {});
  await page.waitForTimeout(300).catch(() => {});
  await page.waitForFunction('!$tw.syncer.isDirty()', null, { timeout: 8000 }).catch(() => {});
}
