// The site and the test behind `fixtures/version-1`, whose plan sightspec 0.2.0 recorded.
export const render = (path) =>
  path.endsWith('/note')
    ? `<button onclick="opener.noted(); window.close()">Note it</button>`
    : `<h1>Desk</h1><label>Name <input onchange="hit(this.value)"></label><label>Size <select onchange="hit(this.value)"><option>S<option>L</select></label>
    <table cellpadding=14>${['Ann', 'Ben'].map((name) => `<tr><td>${name}<td>$4<td><button onclick="fetch('/api/drop', { method: 'POST' }).then(() => { hit('${name}'); this.closest('tr').remove() })">Drop</button>`).join('')}</table>
    <button onclick="window.open('note')">Open</button><button onclick="hit('sure ' + confirm('Sure?'))">Ask</button><p>Total: $8</p>
    <div id=list style="height:120px;overflow:auto;position:relative"><div id=rows style="height:1200px"></div></div><script>
    function noted() { hit('noted'); }
    (list.onscroll = () => { const first = Math.floor(list.scrollTop / 40); rows.innerHTML = [0, 1, 2, 3].map((n) => first + n).map((n) =>
      '<button style="position:absolute;top:' + n * 40 + 'px" onclick="hit(this.textContent)">Seat ' + n + '</button>').join(''); })();</script>`;

export const SPEC = `import { expect, test } from 'sightspec';
import { z } from 'zod';
test('old', async ({ page, agent }) => {
  await page.goto('/old/');
  await agent.act('fill "Name" with {name} and press Tab', { params: { name: 'Ada' } });
  await agent.act('select "L" from "Size"');
  await agent.act('let Ben go');
  await agent.assert('I should not see "Ben" and "$4" is visible in the "Ann" row');
  await agent.act('click "Open"');
  await agent.act('click "Note it"');
  await agent.act('click "Ask" and accept the dialog');
  await agent.act('click "Seat 20"');
  await agent.assert('the "Undo" button is not visible and the "Name" field has the value "Ada"');
  await agent.assert('the rows are sorted');
  expect(await agent.extract('the total', z.object({ total: z.number() }))).toEqual({ total: 8 });
});
`;
