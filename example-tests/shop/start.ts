import { createShop } from './server.js';

createShop().listen(Number(process.env.SHOP_PORT ?? 4173), '127.0.0.1');
