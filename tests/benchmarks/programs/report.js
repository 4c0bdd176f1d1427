const { Dice, scale } = require("./dice.js");
const dice = new Dice(), output = [];
const asMoney = (amount) => amount.toFixed(2).padStart(14);
const yyyymmdd = (date) => date.toISOString().slice(0, 10);
const heading = (title) => output.push(title, "-".repeat(title.length));

class Sale {
  constructor(row) {
    const fields = row.split(",").map((each) => each.trim());
    this.date = new Date(fields[0]);
    this.customer = fields[1][0].toUpperCase() + fields[1].slice(1);
    this.region = fields[2].toUpperCase();
    this.product = fields[3];
    this.quantity = Number(fields[4]);
    this.price = Number(fields[5]);
  }
  get total() { return this.quantity * this.price; }
  get ledgerLine() {
    return `${yyyymmdd(this.date)} ${this.customer.padEnd(12)} ${this.quantity} x ${asMoney(this.total)}`;
  }
}

const nextRow = () => [
  yyyymmdd(new Date(Date.UTC(2023, 0, 1 + dice.roll(700)))),
  dice.pick(["acme", "globex", "initech", "hooli"]) + dice.roll(500),
  dice.pick(["north", "south", "east", "west"]),
  dice.pick(["bolt", "nut", "washer", "gear", "spring", "lever"]),
  dice.roll(20),
  dice.roll(400) * 0.25,
].join(", ");
const sales = Array.from({ length: 80000 * scale }, () => new Sale(nextRow()));

function groupedBy(keyOf) {
  const groups = new Map();
  for (const sale of sales) {
    const key = keyOf(sale);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(sale);
  }
  return groups;
}

function table(title, keyOf) {
  heading(title);
  const groups = groupedBy(keyOf);
  for (const key of [...groups.keys()].sort()) {
    const totals = groups.get(key).map((each) => each.total);
    const sum = totals.reduce((a, b) => a + b), max = totals.reduce((a, b) => Math.max(a, b));
    output.push(`${key}`.padEnd(12) + `${totals.length}`.padStart(8) + asMoney(sum) + asMoney(max));
  }
}

table("By month", ({ date }) => date.getUTCFullYear() * 100 + date.getUTCMonth() + 1);
table("By region", (each) => each.region);
table("By customer", (each) => each.customer);
heading("Customers who bought everything");
const customers = [...groupedBy((each) => each.customer).values()];
output.push(customers.filter((group) => new Set(group.map((each) => each.product)).size === 6).length);
heading("Ledger");
for (const sale of sales.toSorted((a, b) => a.date - b.date || b.total - a.total)) output.push(sale.ledgerLine);
console.log(output.join("\n"));
