const WRAPS = [
  ['No wrap', '#efebe2'],
  ['Linen', '#f6c667'],
  ['Midnight', '#27324d'],
];
const SHAPES = {
  'desk-lamp': 'M38 22h24l10 26H28zM48 48h4v26h12v4H36v-4h12z',
  'floor-lamp': 'M40 10h20l6 20H34zM49 30h2v56h9v3H40v-3h9z',
  'lamp-shade': 'M36 30h28l14 40H22z',
  'oak-chair': 'M34 18h5v34h27v32h-5V58H39v26h-5z',
};
const main = document.querySelector('main');
const escaped = (text) => String(text).replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);
const money = (amount) => `$${amount.toFixed(2)}`;
let state;
let wrap = 'No wrap';

const views = {
  login: () => `<form class="panel" data-post="login" data-next="/">
    <h1>Welcome to Lumen</h1>
    <label for="user">Username</label><input id="user" name="user" autocomplete="off">
    <label for="password">Password</label><input id="password" name="password" type="password">
    <button>Sign in</button></form>`,
  '/': () =>
    `<h1>Light and furniture</h1><ul class="products">${state.products
      .map(
        (product) => `<li>
    <svg viewBox="0 0 100 100" aria-hidden="true" style="background:${product.colour}"><path d="${SHAPES[product.id]}" fill="#22252b"/></svg>
    <h2>${product.name}</h2><p>${product.note}</p><p class="price">${money(product.price)}</p>
    <button data-post="add" data-id="${product.id}">Add to cart</button></li>`,
      )
      .join('')}</ul>`,
  '/cart': () => {
    const items = state.products.filter(({ id }) => state.cart[id]);
    const total = items.reduce((sum, { id, price }) => sum + price * state.cart[id], 0);
    const rows = items.map(
      ({
        id,
        name,
        price,
      }) => `<tr><td>${name}</td><td>${state.cart[id]}</td><td>${money(price * state.cart[id])}</td>
      <td><button data-post="remove" data-id="${id}">Remove</button></td></tr>`,
    );
    const table = `<table><thead><tr><th>Item</th><th>Quantity</th><th>Price</th><th></th></tr></thead><tbody>${rows.join('')}</tbody></table>
      <p class="total">Total: ${money(total)}</p><button data-go="/checkout">Check out</button>`;
    return `<section class="panel"><h1>Your cart</h1>${items.length > 0 ? table : '<p>Your cart is empty</p>'}</section>`;
  },
  '/checkout': () => `<form class="panel" data-post="order" data-next="/thanks"><h1>Checkout</h1>
    <label for="name">Full name</label><input id="name" name="name" autocomplete="off">
    <label for="shipping">Shipping</label><select id="shipping" name="shipping"><option>Standard</option><option>Express</option></select>
    <canvas width="450" height="110"></canvas>
    <label><input type="checkbox" name="news"> Send me news</label>
    <button>Place order</button></form>`,
  '/thanks': () => {
    const order = state.orders.at(-1);
    const names = state.products.filter(({ id }) => order.items[id]).map(({ name }) => name);
    return `<section class="panel"><h1>Thank you, ${escaped(order.name)}</h1><p>Ordered: ${names.join(', ')}</p>
      <p>Shipping: ${escaped(order.shipping)}</p><p>Gift wrap: ${escaped(order.wrap)}</p></section>`;
  },
};

// The gift wrap picker is only pixels: no element stands behind its choices.
function drawWraps(canvas) {
  const pen = canvas.getContext('2d');
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.font = '600 17px system-ui, "Liberation Sans", sans-serif';
  WRAPS.forEach(([name, colour], index) => {
    pen.beginPath();
    pen.roundRect(index * 150 + 4, 6, 138, 96, 10);
    pen.fillStyle = colour;
    pen.fill();
    pen.lineWidth = 3;
    if (name === wrap) pen.stroke();
    pen.fillStyle = name === 'Midnight' ? '#fff' : '#22252b';
    pen.textAlign = 'center';
    pen.fillText(name, index * 150 + 73, 60);
  });
  canvas.onclick = ({ offsetX }) => {
    [wrap] = WRAPS[Math.floor((offsetX / canvas.clientWidth) * WRAPS.length)];
    drawWraps(canvas);
  };
}

function render() {
  const count = Object.values(state.cart).reduce((sum, quantity) => sum + quantity, 0);
  const links = `<a href="/">Shop</a><a href="/cart">Cart <span class="badge">${count}</span></a><span>Hello, ${escaped(state.user)}</span>`;
  document.querySelector('header').innerHTML = `<strong>Lumen</strong>${state.user ? links : ''}`;
  main.innerHTML = (state.user ? (views[location.pathname] ?? views['/']) : views.login)();
  const canvas = main.querySelector('canvas');
  if (canvas) drawWraps(canvas);
}

function go(path) {
  if (path !== location.pathname) history.pushState(null, '', path);
  render();
}

async function post({ dataset }, body) {
  state = await (await fetch(`/api/${dataset.post}`, { method: 'POST', body: JSON.stringify(body) })).json();
  if (!state.error) return go(dataset.next ?? location.pathname);
  main.querySelector('[role=alert]')?.remove();
  main.querySelector('form').insertAdjacentHTML('beforeend', `<p role="alert">${state.error}</p>`);
}

addEventListener('click', (event) => {
  const control = event.target.closest('a, button');
  const path = control?.dataset.go ?? control?.getAttribute('href');
  if (path) {
    event.preventDefault();
    go(path);
  } else if (control?.dataset.post) {
    post(control, { id: control.dataset.id });
  }
});
addEventListener('submit', (event) => {
  event.preventDefault();
  post(event.target, { ...Object.fromEntries(new FormData(event.target)), wrap });
});
addEventListener('popstate', render);
state = await (await fetch('/api/state')).json();
render();
