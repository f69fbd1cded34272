// Pages and tests that grow in one direction each. Every step is given by hand and through the agent.
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const act = (instruction, byHand) => ({ byAgent: `agent.act(${JSON.stringify(instruction)})`, byHand });
const see = (text) => ({
  byAgent: `agent.assert('I should see "${text}"')`,
  byHand: `expect(page.getByText('${text}', { exact: true })).toBeVisible()`,
});
const press = (name) =>
  act(`click "${name}"`, `page.getByRole('button', { name: '${name}', exact: true }).click()`);

const COUNTER = `<button onclick="count.textContent = 'Count ' + ++clicks">Add</button><p id=count></p><script>clicks = 0</script>`;
const WORDS = 'Amber Birch Cedar Delta Ember Fable Grove Haven Ivory Jewel Koala Lemon Maple North'.split(
  ' ',
);

function table(elements) {
  const rows = elements / 8;
  const row = (at) =>
    `<tr><td><input type=checkbox aria-label=Pick><td><a href=#>Order ${at}</a><td>${WORDS[at % WORDS.length]}<td><button onclick="note.textContent = 'Sent ${at}'">Send</button>`;
  const wanted = Math.round(rows * 0.8);
  const inRow = `page.getByRole('row').filter({ has: page.getByText('Order ${wanted}', { exact: true }) })`;
  return {
    html: `<label>Remark <input></label>${COUNTER}<p id=note></p><table>${times(rows, row).join('')}</table>`,
    steps: [
      act('fill "Remark" with "urgent"', `page.getByLabel('Remark').fill('urgent')`),
      press('Add'),
      act(`check "Pick" in the "Order ${wanted}" row`, `${inRow}.getByRole('checkbox').check()`),
      act(`click "Send" in the "Order ${wanted}" row`, `${inRow}.getByRole('button').click()`),
      see(`Sent ${wanted}`),
    ],
  };
}

function canvas(width) {
  const viewport = { width, height: (width * 9) / 16 };
  const [columns, rows] = [Math.floor(width / 160), Math.floor(viewport.height / 48) - 1];
  const [column, row] = [columns - 2, rows - 2];
  const label = `(x, y) => x === ${column} && y === ${row} ? 'Launch' : ${JSON.stringify(WORDS)}[(x * 5 + y) % ${WORDS.length}] + ' ' + (y * ${columns} + x)`;
  return {
    viewport,
    html: `<body style="margin:0"><canvas id=board style="display:block" width=${width} height=${rows * 48}></canvas><span id=note></span><script>
      const pen = board.getContext('2d'), label = ${label};
      pen.font = '18px Liberation Sans';
      for (let x = 0; x < ${columns}; x++) for (let y = 0; y < ${rows}; y++) pen.fillText(label(x, y), x * 160 + 12, y * 48 + 30);
      board.onclick = (event) => (note.textContent = 'Hit ' + label(Math.floor(event.offsetX / 160), Math.floor(event.offsetY / 48)));
    </script>`,
    steps: [
      act(
        'click "Launch"',
        `page.locator('canvas').click({ position: { x: ${column * 160 + 40}, y: ${row * 48 + 24} } })`,
      ),
      see('Hit Launch'),
    ],
  };
}

export const WORKLOADS = {
  elements: { sizes: [2000, 20_000], make: table },
  steps: {
    sizes: [50, 500],
    make: (count) => ({
      html: COUNTER,
      steps: times(count / 2, (at) => [press('Add'), see(`Count ${at + 1}`)]).flat(),
    }),
  },
  'pixels of canvas across': { sizes: [1280, 3840], make: canvas },
  plans: {
    sizes: [100, 1000],
    make: (tests) => ({ html: COUNTER, tests, steps: [press('Add'), see('Count 1')] }),
  },
};
