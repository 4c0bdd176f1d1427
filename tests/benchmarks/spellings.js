// The twins of spellings.st, each in one plain way.
const {Dice} = require('./programs/dice.js');

const dice = new Dice();
const times = (count, make) => Array.from({length: count}, make);

function word(size) {
  let text = '';
  while (text.length < size) text += dice.pick('abcdefgh');
  return text;
}

class Heap {
  constructor() { this.items = []; }
  add(item) {
    let at = this.items.length;
    for (; at > 0 && this.items[at - 1 >> 1].key > item.key; at = at - 1 >> 1) this.items[at] = this.items[at - 1 >> 1];
    return this.items[at] = item;
  }
  take() {
    const items = this.items, first = items[0], last = items.pop();
    let at = 0;
    for (let child = 1; child < items.length; at = child, child = 2 * at + 1) {
      if (child + 1 < items.length && items[child + 1].key < items[child].key) child++;
      if (items[child].key >= last.key) break;
      items[at] = items[child];
    }
    if (items.length > 0) items[at] = last;
    return first;
  }
}

class StackMachine {
  constructor() { this.stack = [1]; }
  dup() { this.stack.push(this.stack[this.stack.length - 1]); }
  seven() { this.stack.push(7); }
  add() { this.stack.push((this.stack.pop() + this.stack.pop()) % 65521); }
  mul() { this.stack.push(this.stack.pop() * this.stack.pop() % 65521); }
}

const programs = {
  editDistance() {
    const a = word(6000), b = word(6000), row = times(b.length + 1, (_, j) => j);
    for (let i = 0; i < a.length; i++) {
      let diagonal = row[0];
      row[0] = i + 1;
      for (let j = 0; j < b.length; j++) {
        const best = diagonal + (a[i] === b[j] ? 0 : 1);
        diagonal = row[j + 1];
        row[j + 1] = Math.min(best, Math.min(diagonal, row[j]) + 1);
      }
    }
    return row[b.length];
  },
  huffman() {
    let bits = 0;
    for (let round = 0; round < 600; round++) {
      const queue = new Heap();
      for (let i = 0; i < 1000; i++) queue.add({key: dice.roll(10000), value: null});
      while (queue.items.length > 1) {
        const one = queue.take(), other = queue.take();
        bits += queue.add({key: one.key + other.key, value: [one, other]}).key;
      }
    }
    return bits;
  },
  life() {
    let cells = new Set(times(4000, () => dice.roll(100) * 4096 + dice.roll(100)));
    for (let generation = 0; generation < 200; generation++) {
      const counts = new Map(), next = new Set();
      for (const cell of cells)
        for (const step of [-4097, -4096, -4095, -1, 1, 4095, 4096, 4097])
          counts.set(cell + step, (counts.get(cell + step) ?? 0) + 1);
      for (const [cell, n] of counts) if (n === 3 || (n === 2 && cells.has(cell))) next.add(cell);
      cells = next;
    }
    return cells.size;
  },
  cache() {
    const links = new Map(), ring = {key: 0, value: 0, older: null, newer: null};
    const unlink = link => { link.older.newer = link.newer; link.newer.older = link.older; };
    ring.older = ring.newer = ring;
    let hits = 0;
    for (let i = 0; i < 3000000; i++) {
      const key = dice.roll(20000);
      let link = links.get(key);
      if (link) {
        hits++;
        unlink(link);
      } else {
        links.set(key, link = {key, value: key * 2, older: null, newer: null});
      }
      link.older = ring.older;
      link.newer = ring;
      ring.older = ring.older.newer = link;
      if (links.size > 5000) {
        links.delete(ring.newer.key);
        unlink(ring.newer);
      }
    }
    return hits;
  },
  ledger() {
    const balances = new Array(1000).fill(10000);
    let done = 0;
    for (let i = 0; i < 10000000; i++) {
      const from = dice.roll(1000) - 1, to = dice.roll(1000) - 1, amount = dice.roll(100);
      if (balances[from] < amount) continue;
      balances[from] -= amount;
      balances[to] += amount;
      done++;
    }
    return done;
  },
  prefixes() {
    const root = {children: null, count: 0};
    let sum = 0;
    for (let i = 0; i < 1500000; i++) {
      let prefix = root;
      for (const letter of word(dice.roll(6))) {
        if (!prefix.children) prefix.children = new Map();
        if (!prefix.children.has(letter)) prefix.children.set(letter, {children: null, count: 0});
        prefix = prefix.children.get(letter);
      }
      sum += ++prefix.count;
    }
    return sum;
  },
  roads() {
    const parents = times(100001, (_, town) => town);
    const find = town => {
      while (parents[town] !== town) town = parents[town] = parents[parents[town]];
      return town;
    };
    const all = times(600000, () => ({from: dice.roll(100000), to: dice.roll(100000), length: dice.roll(1000000)}));
    let sum = 0;
    for (const road of all.sort((a, b) => a.length - b.length)) {
      const a = find(road.from), b = find(road.to);
      parents[a] = b;
      if (a !== b) sum += road.length;
    }
    return sum;
  },
  integral() {
    let sum = 0;
    for (let i = 1; i <= 60000000; i++) sum += Math.sqrt(1 - ((i - 0.5) / 60000000) ** 2);
    return Math.round(sum / 15);
  },
  checksum() {
    const table = times(256, (_, c) => {
      for (let bit = 0; bit < 8; bit++) c = c & 1 ? c >>> 1 ^ 0xEDB88320 : c >>> 1;
      return c;
    });
    const bytes = Uint8Array.from(times(1000000, () => dice.roll(256) - 1));
    let crc = -1;
    for (let round = 0; round < 50; round++)
      for (let i = 0; i < bytes.length; i++) crc = table[(crc ^ bytes[i]) & 255] ^ crc >>> 8;
    return crc >>> 0;
  },
  machine() {
    const code = times(500, () => [dice.pick(['dup', 'seven']), dice.pick(['add', 'mul'])]).flat();
    const machine = new StackMachine();
    for (let round = 0; round < 20000; round++) {
      for (const op of code) {
        if (op === 'dup') machine.dup();
        else if (op === 'seven') machine.seven();
        else if (op === 'add') machine.add();
        else machine.mul();
      }
    }
    return machine.stack[0];
  },
};

console.log(String(programs[process.argv[2]]()));
