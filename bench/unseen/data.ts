// Seed data. The second set has another order, other names and other extremes.
// Rows that the feature files name are in both.
const rows = (columns, ...lines) =>
  lines.map((line) => Object.fromEntries(columns.split(' ').map((column, i) => [column, line[i]])));

const products = (...lines) => rows('name category price stock active', ...lines);
const orders = (...lines) => rows('reference customer status total placed', ...lines);
const books = (...lines) => rows('title author year price copies', ...lines);
const members = (...lines) => rows('name email city status fines', ...lines);
const notes = (...lines) => rows('title tags owner due hours text', ...lines);

// Each task's text and the board are ordinary wikitext.
const BOARD = `<table><tr><th>Task</th><th>Owner</th><th>Due</th><th>Hours</th><th>Done</th></tr>
<$list filter="[tag[Task]!is[draft]sort[title]]"><tr><td><$link/></td><td>{{!!owner}}</td><td>{{!!due}}</td>
<td>{{!!hours}}</td><td><$checkbox tag="Done"/></td></tr></$list></table>`;
const board = ['Task board', '', undefined, undefined, undefined, BOARD];

const first = {
  shop: {
    shop_product: products(
      ['Desk lamp XL', 'Lighting', 49, 7, 1],
      ['Oak chair', 'Furniture', 89, 12, 1],
      ['Desk lamp', 'Lighting', 29.5, 20, 1],
      ['Notebook A5', 'Stationery', 4.2, 140, 1],
      ['Oak table', 'Furniture', 320, 3, 1],
      ['Floor lamp', 'Lighting', 42, 5, 0],
      ['Gel pen', 'Stationery', 1.8, 300, 1],
      ['Notebook A4', 'Stationery', 6.5, 0, 1],
    ),
    shop_order: orders(
      ['ORD-1041', 'Anna Berg', 'Shipped', 120, '2025-02-03'],
      ['ORD-1042', 'Tom Reed', 'Pending', 45.5, '2025-04-18'],
      ['ORD-1043', 'Anna Bergman', 'Paid', 310, '2025-03-22'],
      ['ORD-1044', 'Li Wei', 'Pending', 18, '2025-03-09'],
      ['ORD-1045', 'Tom Reeve', 'Cancelled', 64, '2025-05-01'],
      ['ORD-1046', 'Sara Cole', 'Paid', 92.5, '2025-05-14'],
      ['ORD-1047', 'Omar Aziz', 'Pending', 230, '2025-06-02'],
    ),
  },
  db: {
    books: books(
      ['Dune Messiah', 'Frank Herbert', 1969, 9.5, 2],
      ['Emma', 'Jane Austen', 1815, 6.25, 4],
      ['Dune', 'Frank Herbert', 1965, 12.5, 5],
      ['Beloved', 'Toni Morrison', 1987, 14.75, 0],
      ['Persuasion', 'Jane Austen', 1817, 5.5, 3],
      ['Neuromancer', 'William Gibson', 1984, 18.25, 1],
      ['Kindred', 'Octavia Butler', 1979, 11.5, 6],
    ),
    members: members(
      ['Jon Parks', 'jon.parks@example.test', 'Leeds', 'active', 0],
      ['Mia Stone', 'mia@example.test', 'York', 'active', 4],
      ['Jon Park', 'jon.park@example.test', 'Bath', 'active', 0],
      ['Ravi Shah', 'ravi@example.test', 'Leeds', 'suspended', 7],
      ['Mia Stoner', 'stoner@example.test', 'Derby', 'active', 12],
      ['Eva Lund', 'eva@example.test', 'York', 'active', 2],
    ),
  },
  wiki: {
    open: ['Task board'],
    notes: notes(
      board,
      ['Book venue', 'Task Done', 'Nina', '2025-03-01', '2', 'The town hall is free in June.'],
      ['Order badges', 'Task', 'Paul', '2025-05-20', '1', 'We need 120 badges.'],
      ['Print flyers', 'Task Urgent', 'Nina', '2025-04-02', '3', 'Use the recycled paper.'],
      ['Print flyers again', 'Task', 'Olga', '2025-06-11', '4', 'Only if the first batch runs out.'],
      ['Send invitations', 'Task', 'Paul', '2025-04-15', '8', 'Start with the speakers.'],
      ['Test projector', 'Task Done', 'Olga', '2025-05-05', '2', 'Bring a spare cable.'],
      ['Meeting notes', 'Minutes', undefined, undefined, undefined, 'The budget was approved.'],
      ['Meeting notes old', 'Minutes', undefined, undefined, undefined, 'The caterer has not replied.'],
    ),
  },
};

const second = {
  shop: {
    shop_product: products(
      ['Stapler', 'Stationery', 8.9, 0, 1],
      ['Oak table', 'Furniture', 210, 6, 1],
      ['Paper clips', 'Stationery', 0.9, 500, 1],
      ['Wall light duo', 'Lighting', 95, 9, 1],
      ['Pine shelf', 'Furniture', 55, 14, 0],
      ['Wall light', 'Lighting', 38, 11, 1],
      ['Desk lamp', 'Lighting', 31, 16, 1],
      ['Oak table top', 'Furniture', 120, 2, 1],
      ['Stapler mini', 'Stationery', 5.4, 60, 1],
    ),
    shop_order: orders(
      ['ORD-2210', 'Ivan Petrov', 'Paid', 77, '2025-08-12'],
      ['ORD-2211', 'Mei Tanaka', 'Cancelled', 15, '2025-07-01'],
      ['ORD-2212', 'Joe Hall', 'Pending', 140, '2025-09-03'],
      ['ORD-2213', 'Joe Halls', 'Paid', 58, '2025-07-19'],
      ['ORD-2214', 'Anna Berg', 'Shipped', 260, '2025-06-25'],
      ['ORD-2215', 'Zoe Marsh', 'Pending', 33, '2025-07-07'],
      ['ORD-2216', 'Anna Bergman', 'Paid', 480, '2025-10-10'],
      ['ORD-2217', 'Ken Obi', 'Pending', 99, '2025-08-30'],
    ),
  },
  db: {
    books: books(
      ['Foundation and Empire', 'Isaac Asimov', 1952, 21.5, 3],
      ['Solaris', 'Stanislaw Lem', 1961, 8.75, 0],
      ['Foundation', 'Isaac Asimov', 1951, 10.5, 7],
      ['Dracula', 'Bram Stoker', 1897, 7.25, 2],
      ['Dune Messiah', 'Frank Herbert', 1969, 4.5, 1],
      ['Ivanhoe', 'Walter Scott', 1819, 13.5, 2],
      ['Dune', 'Frank Herbert', 1965, 15.25, 4],
      ['Ubik', 'Philip Dick', 1969, 9.75, 5],
    ),
    members: members(
      ['Lea Roth', 'lea@example.test', 'Hull', 'active', 15],
      ['Sam Okoro', 'sam@example.test', 'Ely', 'suspended', 3],
      ['Lea Rothe', 'rothe@example.test', 'Ely', 'active', 0],
      ['Jon Parks', 'jon.parks@example.test', 'Truro', 'active', 6],
      ['Ida Moss', 'ida@example.test', 'Hull', 'active', 1],
      ['Jon Park', 'jon.park@example.test', 'Wells', 'active', 0],
      ['Ben Cruz', 'ben@example.test', 'Truro', 'active', 5],
    ),
  },
  wiki: {
    open: ['Task board'],
    notes: notes(
      board,
      ['Arrange parking', 'Task', 'Hugo', '2025-09-14', '9', 'Ask the school next door.'],
      ['Buy snacks', 'Task', 'Rita', '2025-10-01', '1', 'Nothing with nuts.'],
      ['Buy snacks for crew', 'Task Done', 'Hugo', '2025-07-02', '2', 'Twelve people in all.'],
      ['Hire band', 'Task Done', 'Yuki', '2025-08-21', '5', 'The jazz trio is available.'],
      ['Order badges', 'Task', 'Rita', '2025-09-30', '2', 'We need 80 badges.'],
      ['Print flyers', 'Task', 'Yuki', '2025-08-28', '3', 'Use the glossy paper.'],
      ['Update website', 'Task Urgent', 'Rita', '2025-08-05', '6', 'Add the programme.'],
      ['Meeting notes', 'Minutes', undefined, undefined, undefined, 'The date was moved.'],
      ['Meeting notes spring', 'Minutes', undefined, undefined, undefined, 'The insurance is still open.'],
    ),
  },
};

// A fresh copy, which the caller may change.
export function seedData(name, other = false) {
  const data = JSON.parse(JSON.stringify((other ? second : first)[name]));
  if (name !== 'wiki') for (const table of Object.values(data)) table.forEach((row, i) => (row.id = i + 1));
  return data;
}
