// The same work as features.st. Usage: node features.js SCALE NAME
const fs = require("fs");
const { Dice, scale } = require("./programs/dice.js");
const range = (count, f) => Array.from({ length: count }, (_, i) => f(i + 1));
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const gcd = (a, b) => (b === 0n ? a : gcd(b, a % b));

function sumOver(count, term) {
  let total = 0;
  for (let each = 1; each <= count; each++) total += term(each);
  return total;
}

function writeLines(descriptor, count, lineFor) {
  for (let done = 0; done < count; done += 1000)
    fs.writeSync(descriptor, range(1000, (each) => `${lineFor(done + each)}\n`).join(""));
}

const features = {
  sortedInserts() {
    const dice = new Dice(), sorted = [];
    for (let i = 0; i < 500000 * scale; i++) {
      const value = dice.roll(1000000);
      let low = 0, high = sorted.length;
      while (low < high) {
        const middle = (low + high) >> 1;
        if (sorted[middle] <= value) low = middle + 1;
        else high = middle;
      }
      sorted.splice(low, 0, value);
      if (sorted.length > 5000) sorted.splice(dice.roll(5000) - 1, 1);
    }
    return sum(sorted);
  },
  bulkRemoval() {
    const numbers = range(600000 * scale, (each) => each);
    const unwanted = new Set(numbers.filter((each) => each % 3 === 0).reverse());
    return sum(numbers.filter((each) => !unwanted.has(each)));
  },
  setAlgebra() {
    const evens = new Set(range(300000 * scale, (each) => 2 * each));
    const thirds = new Set(range(200000 * scale, (each) => 3 * each));
    const select = (wanted) => new Set([...evens].filter((each) => thirds.has(each) === wanted));
    return new Set([...evens, ...thirds]).size + select(true).size + select(false).size;
  },
  strings: () => sumOver(200000 * scale, (each) => {
    const text = `  the quick brown fox ${each}`.trim().replaceAll("quick", "slow");
    return text.toUpperCase().split(" ").reverse().join("-").length + text.indexOf("fox") + 1;
  }),
  regexes: () => sumOver(200000 * scale, (each) => {
    const text = `write to user${each}@mail.example today`;
    return text.match(/(\w+)@(\w+)\.example/)[1].length + text.replace(/\d+/g, "#").length;
  }),
  fractions: () => sumOver(20000 * scale, (round) => {
    let numerator = 0n, denominator = 1n;
    for (let each = 1n; each <= 20n; each++) {
      numerator = numerator * each + BigInt((round % 7) + 1) * denominator;
      denominator *= each;
      const divisor = gcd(numerator, denominator);
      numerator /= divisor;
      denominator /= divisor;
    }
    return Number(numerator % 1000n);
  }),
  largeIntegers() {
    const b = 1n << 200n;
    let a = b;
    for (let i = 0; i < 500000 * scale; i++) a = (a * b + 12345n) % (b - 189n);
    return a;
  },
  fileLines() {
    writeLines(fs.openSync("lines.txt", "w"), 1000000 * scale, (each) => `line number ${each}`);
    const total = sum(fs.readFileSync("lines.txt", "utf8").split("\n").map((line) => line.length));
    fs.unlinkSync("lines.txt");
    return total;
  },
  gigabyteFile() {
    const piece = range(10000, (each) => `${"x".repeat((each % 100) + 50)}\n`).join("");
    const out = fs.openSync("large.txt", "w");
    for (let each = 0; each < 1000 * scale; each++) fs.writeSync(out, piece);
    const file = fs.openSync("large.txt"), buffer = Buffer.alloc(65536);
    let total = 0, rest = "";
    for (let count; (count = fs.readSync(file, buffer)) > 0; ) {
      const lines = (rest + buffer.toString("utf8", 0, count)).split("\n");
      rest = lines.pop();
      for (const line of lines) total += line.length;
    }
    return total;
  },
  output() {
    writeLines(1, 1000000 * scale, (each) => each);
    return 0;
  },
  performing() {
    const operations = { add: (a, b) => a + b, max: Math.max, xor: (a, b) => a ^ b }, names = Object.keys(operations);
    let total = 0;
    for (let each = 1; each <= 5000000 * scale; each++) total = operations[names[(each - 1) % 3]](total, each % 8);
    return total;
  },
  forwarding() {
    const target = { atWrap: (index) => ((index - 1) % 3) + 1 };
    const proxy = new Proxy({}, { get: (_, name) => (...values) => target[name](...values) });
    return sumOver(3000000 * scale, (each) => proxy.atWrap(each));
  },
  generators() {
    function* numbers() { for (let each = 1; each <= 4000000 * scale; each++) yield each; }
    let total = 0;
    for (const each of numbers()) total += each;
    return total;
  },
  weakKeys() {
    const table = new WeakMap(), kept = [];
    for (let each = 1; each <= 200000 * scale; each++) {
      const key = {};
      table.set(key, each);
      if (each % 10 === 0) kept.push(key);
    }
    return sum(kept.map((key) => table.get(key)));
  },
};

console.log(`${features[process.argv[3]]()}`);
