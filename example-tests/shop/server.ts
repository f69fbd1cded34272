import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import http from 'node:http';
import { json } from 'node:stream/consumers';

const PRODUCTS = [
  { id: 'desk-lamp', name: 'Desk lamp', price: 24, note: 'Warm light, one switch', colour: '#f6c667' },
  { id: 'floor-lamp', name: 'Floor lamp', price: 79, note: 'Tall, linen shade', colour: '#f2a07b' },
  { id: 'lamp-shade', name: 'Lamp shade', price: 12, note: 'Fits both lamps', colour: '#c9b6e4' },
  { id: 'oak-chair', name: 'Oak chair', price: 120, note: 'Oiled by hand', colour: '#9fd0b2' },
];
const FILES = { '/app.js': 'text/javascript', '/style.css': 'text/css' };

interface Visit {
  user?: string;
  cart: Record<string, number>;
  orders: object[];
}

/** A small shop that keeps each visitor's state in memory. Any name signs in with the password "lumen-demo". */
export function createShop() {
  const visits = new Map<string, Visit>();

  function change(visit: Visit, path: string, body: Record<string, string>): string | undefined {
    if (path === '/api/login') {
      if (!body.user || body.password !== 'lumen-demo') return 'Wrong name or password';
      visit.user = body.user;
    } else if (path === '/api/add') {
      visit.cart[body.id] = (visit.cart[body.id] ?? 0) + 1;
    } else if (path === '/api/remove') {
      delete visit.cart[body.id];
    } else if (path === '/api/order') {
      if (!body.name) return 'Enter a name';
      visit.orders.push({ ...body, items: visit.cart });
      visit.cart = {};
    }
  }

  return http.createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://shop');
    const id = /visit=([\w-]+)/.exec(request.headers.cookie ?? '')?.[1] ?? randomUUID();
    const visit = visits.get(id) ?? { cart: {}, orders: [] };
    visits.set(id, visit);
    response.setHeader('set-cookie', `visit=${id}; Path=/`);
    if (pathname.startsWith('/api/')) {
      const error =
        request.method === 'POST'
          ? change(visit, pathname, (await json(request)) as Record<string, string>)
          : undefined;
      response.setHeader('content-type', 'application/json');
      response.end(JSON.stringify({ ...visit, products: PRODUCTS, error }));
    } else {
      response.setHeader('content-type', `${FILES[pathname] ?? 'text/html'}; charset=utf-8`);
      response.end(
        fs.readFileSync(new URL(`./public${pathname in FILES ? pathname : '/index.html'}`, import.meta.url)),
      );
    }
  });
}
