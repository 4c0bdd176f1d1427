const { Dice, scale } = require("./dice.js");
const dice = new Dice();
const twoDigits = (limit) => String(dice.roll(limit) - 1).padStart(2, "0");
const count = (map, key) => map.set(key, (map.get(key) ?? 0) + 1);

function writeLine() {
  const address = `10.0.${dice.roll(40)}.${dice.roll(250)}`;
  const time = [twoDigits(24), twoDigits(60), twoDigits(60)].join(":");
  const method = dice.pick(["GET", "GET", "GET", "POST", "PUT"]);
  const section = dice.pick(["/Shop/item", "/blog/post", "/api/v1/users", "/static/img", "/search"]);
  const path = `${section}/${dice.roll(300)}${dice.roll(4) === 1 ? "?ref=mail" : ""}`;
  const status = dice.pick([200, 200, 200, 200, 301, 404, 500]);
  return `${address} - - [12/Mar/2024:${time}] "${method} ${path} HTTP/1.1" ${status} ${dice.roll(50000)}`;
}

class Request {
  constructor(line) {
    const fields = line.split(" ");
    this.address = fields[0];
    this.hour = Number(fields[3].split(":")[1]);
    this.method = fields[4].slice(1);
    this.path = fields[5].split("?")[0].toLowerCase();
    this.status = Number(fields[7]);
    this.bytes = Number(fields.at(-1));
  }
  get section() { return this.path.split("/")[1]; }
}

const paths = new Map(), methods = new Map(), visitors = new Map(), failures = new Map();
const bytesByHour = new Array(24).fill(0), sizes = [];
function add(request) {
  count(paths, request.path);
  count(methods, request.method);
  if (!visitors.has(request.address)) visitors.set(request.address, new Set());
  visitors.get(request.address).add(request.section);
  bytesByHour[request.hour] += request.bytes;
  if (request.status >= 400) count(failures, request.section);
  if (request.path.startsWith("/api")) sizes.push(request.bytes);
}

for (let i = 0; i < 4 * scale; i++)
  for (const line of Array.from({ length: 50000 }, writeLine).join("\n").split("\n")) add(new Request(line));

const ranked = [...paths].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));
for (const [path, hits] of ranked.slice(0, 5)) console.log(`${path} ${hits}`);
sizes.sort((a, b) => a - b);
console.log(`${methods.get("GET")} GET of ${[...methods.values()].reduce((a, b) => a + b)}`);
console.log(`${[...visitors.values()].filter((each) => each.size === 5).length} saw every section`);
console.log(`busiest hour ${bytesByHour.indexOf(Math.max(...bytesByHour))}`);
console.log(`95th percentile ${sizes[Math.floor((sizes.length * 95) / 100) - 1]}`);
for (const key of [...failures.keys()].sort()) console.log(`${key} failed ${failures.get(key)}`);
