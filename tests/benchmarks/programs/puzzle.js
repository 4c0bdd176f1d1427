const { Dice, scale } = require("./dice.js");

function neighborsOf(board) {
  const hole = board.indexOf(0), targets = [];
  if (hole > 2) targets.push(hole - 3);
  if (hole < 6) targets.push(hole + 3);
  if (hole % 3 !== 0) targets.push(hole - 1);
  if (hole % 3 !== 2) targets.push(hole + 1);
  return targets.map((each) => board.with(hole, board[each]).with(each, 0));
}

function explore(start) {
  const distances = new Map([[start.join(""), 0]]), queue = [start];
  for (const board of queue) {
    const distance = distances.get(board.join(""));
    for (const each of neighborsOf(board)) {
      const key = each.join("");
      if (distances.has(key)) continue;
      distances.set(key, distance + 1);
      queue.push(each);
    }
  }
  return `${distances.size} boards, at most ${[...distances.values()].reduce((a, b) => Math.max(a, b))} moves`;
}

function insert(sorted, entry) {
  let low = 0, high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle].cost <= entry.cost) low = middle + 1;
    else high = middle;
  }
  sorted.splice(low, 0, entry);
}

function cheapestCrossing(size, dice) {
  const keyOf = ({ x, y }) => x * 1024 + y;
  const costs = new Map(), settled = new Set(), frontier = [{ cost: 0, place: { x: 1, y: 1 } }];
  for (let y = 1; y <= size; y++) for (let x = 1; x <= size; x++) costs.set(keyOf({ x, y }), dice.roll(9));
  for (;;) {
    const { cost, place } = frontier.shift();
    if (place.x === size && place.y === size) return cost;
    if (settled.has(keyOf(place))) continue;
    settled.add(keyOf(place));
    const steps = [[1, 0], [0, 1], [-1, 0], [0, -1]].map(([x, y]) => ({ x: place.x + x, y: place.y + y }));
    for (const each of steps.filter((step) => costs.has(keyOf(step))))
      if (!settled.has(keyOf(each))) insert(frontier, { cost: cost + costs.get(keyOf(each)), place: each });
  }
}

function queens(columns, placed) {
  if (placed.length === columns.length) return 1;
  const isSafe = (column) => placed.every((c, row) => c !== column && Math.abs(c - column) !== placed.length - row);
  return columns.filter(isSafe).reduce((sum, column) => {
    placed.push(column);
    const found = queens(columns, placed);
    placed.pop();
    return sum + found;
  }, 0);
}

const dice = new Dice();
for (let i = 0; i < scale; i++) {
  console.log(explore([1, 2, 3, 4, 5, 6, 7, 8, 0]));
  console.log(`${cheapestCrossing(300, dice)}`);
  console.log(`${queens([1, 2, 3, 4, 5, 6, 7, 8, 9, 10], [])}`);
}
