// Installs and starts Django admin (shop), sqlite-web (db) and TiddlyWiki (wiki).
import { execFileSync, spawn } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const PYPI = ['Django==5.2.7', 'sqlite-web==0.8.2', 'Flask==3.1.3', 'peewee==4.5.5'];
const NPM = 'tiddlywiki@5.4.1';
const cache = process.env.APPS_CACHE ?? join(tmpdir(), 'sightspec-unseen-apps');
const python = join(cache, 'venv/bin/python');

export function installApps() {
  const stamp = join(cache, [...PYPI, NPM].join('_'));
  if (existsSync(stamp)) return;
  mkdirSync(cache, { recursive: true });
  const run = (command, ...args) => execFileSync(command, args, { cwd: cache, stdio: 'inherit' });
  run('python3', '-m', 'venv', 'venv');
  run(python, '-m', 'pip', 'install', '-q', ...PYPI);
  writeFileSync(join(cache, 'package.json'), '{ "private": true }');
  run('npm', 'install', '--no-audit', '--no-fund', '--ignore-scripts', NPM);
  writeFileSync(stamp, '');
}

// Playwright's global set-up.
export default installApps;

// The smallest Django project that gives the stock admin something to manage.
const DJANGO = {
  'settings.py': `
SECRET_KEY = 'test-only'
DEBUG = True
USE_TZ = False
ROOT_URLCONF = 'urls'
STATIC_URL = '/static/'
DEFAULT_AUTO_FIELD = 'django.db.models.AutoField'
PASSWORD_HASHERS = ['django.contrib.auth.hashers.MD5PasswordHasher']
DATABASES = {'default': {'ENGINE': 'django.db.backends.sqlite3', 'NAME': 'app.db'}}
INSTALLED_APPS = ['shop'] + ['django.contrib.' + a for a in 'admin auth contenttypes sessions messages staticfiles'.split()]
MIDDLEWARE = ['django.contrib.sessions.middleware.SessionMiddleware', 'django.middleware.csrf.CsrfViewMiddleware',
  'django.contrib.auth.middleware.AuthenticationMiddleware', 'django.contrib.messages.middleware.MessageMiddleware']
TEMPLATES = [{'BACKEND': 'django.template.backends.django.DjangoTemplates', 'APP_DIRS': True, 'OPTIONS': {'context_processors': [
  'django.template.context_processors.request', 'django.contrib.auth.context_processors.auth',
  'django.contrib.messages.context_processors.messages']}}]
`,
  'urls.py': `
from django.contrib import admin
from django.urls import path
urlpatterns = [path('admin/', admin.site.urls)]
`,
  'shop/__init__.py': '',
  'shop/models.py': `
from django.db import models as m
def choice(*names): return m.CharField(max_length=20, choices=[(n, n) for n in names])
class Product(m.Model):
  name = m.CharField(max_length=80)
  category = choice('Furniture', 'Lighting', 'Stationery')
  price = m.DecimalField(max_digits=8, decimal_places=2)
  stock = m.IntegerField(default=0)
  active = m.BooleanField(default=True)
  def __str__(self): return self.name
class Order(m.Model):
  reference = m.CharField(max_length=20)
  customer = m.CharField(max_length=80)
  status = choice('Pending', 'Paid', 'Shipped', 'Cancelled')
  total = m.DecimalField(max_digits=8, decimal_places=2)
  placed = m.DateField()
  def __str__(self): return self.reference
`,
  'shop/admin.py': `
from django.contrib import admin
from .models import Order, Product
admin.site.register(Product, list_display=['name', 'category', 'price', 'stock', 'active'],
  list_filter=['category', 'active'], search_fields=['name'], ordering=['id'])
@admin.register(Order)
class Orders(admin.ModelAdmin):
  list_display = ['reference', 'customer', 'status', 'total', 'placed']
  list_filter = ['status']
  search_fields = ['reference', 'customer']
  ordering = ['id']
  actions = ['ship']
  @admin.action(description='Mark selected orders as shipped')
  def ship(self, request, orders):
    self.message_user(request, '%d order(s) marked as shipped.' % orders.update(status='Shipped'))
`,
  'serve.py': `
import os, sys, django
os.environ['DJANGO_SETTINGS_MODULE'] = 'settings'
django.setup()
from django.core.management import call_command
from django.contrib.auth.models import User
call_command('migrate', run_syncdb=True, verbosity=0)
for name in ['admin', 'maria', 'marius']: User.objects.create_superuser(name, '', name + '-pass-1')
call_command('runserver', '127.0.0.1:' + sys.argv[1], use_reloader=False)
`,
};

const WIKI = {
  'tiddlywiki.info': JSON.stringify({
    plugins: ['tiddlywiki/tiddlyweb'],
    themes: ['tiddlywiki/vanilla', 'tiddlywiki/snowwhite'],
  }),
};

const launchers = {
  shop: (port) => [DJANGO, python, ['serve.py', port]],
  db: (port) => [
    { 'app.db': '' },
    join(cache, 'venv/bin/sqlite_web'),
    ['--no-browser', '--host', '127.0.0.1', '--port', port, 'app.db'],
  ],
  wiki: (port) => [
    WIKI,
    process.execPath,
    [join(cache, 'node_modules/tiddlywiki/tiddlywiki.js'), '.', '--listen', 'host=127.0.0.1', `port=${port}`],
  ],
};

const freePort = () =>
  new Promise((resolve) => {
    const server = createServer().listen(0, '127.0.0.1', () => {
      const { port } = server.address();
      server.close(() => resolve(String(port)));
    });
  });

// A new instance with its own data. It ends with this process.
export async function startApp(name) {
  const port = await freePort();
  const dir = mkdtempSync(join(tmpdir(), `unseen-${name}-`));
  const [files, command, args] = launchers[name](port);
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(join(dir, file, '..'), { recursive: true });
    writeFileSync(join(dir, file), text);
  }
  if (name === 'db') sql({ dir }, [['create table if not exists books (id integer)']]);
  const child = spawn(command, args, { cwd: dir, stdio: 'ignore' });
  child.unref();
  process.once('exit', () => {
    child.kill('SIGKILL');
    rmSync(dir, { recursive: true, force: true });
  });
  const url = `http://127.0.0.1:${port}`;
  for (let tries = 0; tries < 400 && child.exitCode === null; tries++) {
    if (
      await fetch(url).then(
        (r) => r.text().then(() => true),
        () => false,
      )
    )
      return { url, dir };
    await sleep(100);
  }
  throw new Error(`${name} did not start`);
}

// This worker's instance, started on first use.
const running = {};
export const app = (name) => (running[name] ??= startApp(name));

const SQL = `
import json, sqlite3, sys
db = sqlite3.connect('app.db', timeout=10)
db.row_factory = sqlite3.Row
db.execute('begin')
print(json.dumps([[dict(row) for row in db.execute(s[0], s[1:])] for s in json.load(sys.stdin)]))
db.commit()
`;

// Runs [statement, ...values] lists on an app's SQLite file, and gives the rows of each.
export function sql({ dir }, statements) {
  const input = JSON.stringify(statements);
  return JSON.parse(execFileSync(python, ['-S', '-c', SQL], { cwd: dir, input, encoding: 'utf8' }));
}
