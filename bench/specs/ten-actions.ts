import fs from 'node:fs';
import { profiled } from './profile.js';

/** The flow in free words, for the contenders that ask a model. `at` tells the stand-in where each target is. */
export const STEPS = [
  { say: 'put ada in the user name box', at: '#user', text: 'ada' },
  { say: 'give lumen-demo as the password', at: '#password', text: 'lumen-demo' },
  { say: 'sign in', at: 'form button', name: 'Sign in' },
  { say: 'put the Desk lamp in the cart', at: '[data-id=desk-lamp]', name: 'Add to cart', nth: 0 },
  { say: 'put the Oak chair in the cart', at: '[data-id=oak-chair]', name: 'Add to cart', nth: 3 },
  { say: 'open the cart', at: 'a[href="/cart"]', name: 'Cart' },
  { claim: 'the total is $144.00', text: 'Total: $144.00' },
  { say: 'go on to the checkout', at: '[data-go]', name: 'Check out' },
  { say: 'give Ada as the name', at: '#name', text: 'Ada' },
  { say: 'have it shipped by express', at: '#shipping', text: 'Express', select: true },
  { say: 'send the order off', at: 'form button', name: 'Place order' },
  { claim: 'Ada is thanked', text: 'Thank you, Ada' },
];

export async function timed(page, body) {
  const began = performance.now();
  await profiled(page, process.env.CONTENDER, body);
  fs.writeFileSync('body-ms', String(performance.now() - began));
}
