// The same work as workloads.st, as a JavaScript programmer would write it: a yardstick that runs anywhere.
let seed;
const random = () => (seed = (seed * 48271) % 2147483647);
const range = (n, f) => Array.from({ length: n }, (_, i) => f(i + 1));
const tree = (depth) => (depth === 0 ? [null, null] : [tree(depth - 1), tree(depth - 1)]);
const nodesIn = (t) => (t[0] === null ? 1 : 1 + nodesIn(t[0]) + nodesIn(t[1]));
const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2));

const workloads = {
  sends: () => fib(37),
  blocks() {
    const numbers = range(1000, (i) => i);
    let total = 0;
    for (let round = 1; round <= 10000; round++)
      total += numbers.map((n) => n + round).filter((n) => n % 2 === 0).reduce((a, b) => a + b, 0);
    return total;
  },
  exceptions() {
    let caught = 0;
    for (let i = 0; i < 300000; i++)
      try {
        try { throw { message: "no" }; } finally { caught++; }
      } catch { caught++; }
    return caught;
  },
  processes() {
    let count = 0;
    const partner = (function* () { for (;;) yield count++; })();
    for (let i = 0; i < 2000000; i++) partner.next();
    return count;
  },
  matrix() {
    const n = 300;
    const a = range(n, (i) => range(n, (j) => (i + j) * 0.5));
    const b = range(n, (i) => range(n, (j) => (i - j) * 0.25));
    const c = a.map((row) => range(n, (j) => {
      let sum = 0;
      for (let k = 0; k < n; k++) sum += row[k] * b[k][j - 1];
      return sum;
    }));
    return Math.trunc(c[16][41]);
  },
  integerKeys() {
    const table = new Map();
    for (let i = 0; i < 2000000; i++) {
      const key = random() % 500000;
      table.set(key, (table.get(key) ?? 0) + 1);
    }
    return table.size;
  },
  wordCount() {
    const counts = new Map();
    for (const word of range(1000000, () => "w" + (random() % 50000)).join(" ").split(" "))
      counts.set(word, (counts.get(word) ?? 0) + 1);
    return counts.size;
  },
  identitySet() {
    const set = new Set();
    for (let i = 0; i < 1000000; i++) set.add({});
    return set.size;
  },
  sort: () => range(1000000, random).sort((a, b) => a - b)[999],
  queue() {
    const queue = [];
    let total = 0;
    for (let i = 1; i <= 20000000; i++) if (queue.push(i) > 1000) total += queue.shift();
    return total;
  },
  bigIntegers: () => range(20000, BigInt).reduce((a, b) => a * b).toString().length,
  floatText: () => Math.sign(range(100000, (i) => String(i / 7).length).reduce((a, b) => a + b)),
  binaryTrees() {
    const longLived = tree(19);
    let total = 0;
    for (const depth of [4, 8, 12, 16]) for (let i = 0; i < 1 << (22 - depth); i++) total += nodesIn(tree(depth));
    return total + nodesIn(longLived);
  },
  oldToYoung() {
    const cache = new Array(2000000).fill(null);
    for (let i = 1; i <= 6000000; i++) cache[random() % 2000000] = [i, i];
    return cache.reduce((count, each) => (each === null ? count : count + 1), 0);
  },
  growth: () => range(500000, () => new Uint8Array(1024)).length,
  largeObjects() {
    const live = new Array(100);
    let total = 0;
    for (let i = 0; i < 3000; i++) {
      const bytes = new Uint8Array(85000 + (random() % 2000000)).fill(1);
      live[random() % 100] = bytes;
      total += bytes.length;
    }
    return total;
  },
};

seed = 42;
console.log(`${workloads[process.argv[2]]()}`);
