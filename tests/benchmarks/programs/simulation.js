const { Dice, scale } = require("./dice.js");
const precedes = (a, b) => a.time < b.time || (a.time === b.time && a.number <= b.number);

class Agenda {
  constructor() {
    this.events = [];
    this.now = 0;
    this.count = 0;
  }
  after(delay, action) {
    const event = { time: this.now + delay, number: ++this.count, action }, { events } = this;
    let i = events.length;
    for (; i > 0 && precedes(event, events[(i - 1) >> 1]); i = (i - 1) >> 1) events[i] = events[(i - 1) >> 1];
    events[i] = event;
  }
  removeFirst() {
    const { events } = this, first = events[0], last = events.pop();
    let i = 0;
    for (let child; (child = 2 * i + 1) < events.length; i = child) {
      if (child + 1 < events.length && precedes(events[child + 1], events[child])) child++;
      if (precedes(last, events[child])) break;
      events[i] = events[child];
    }
    if (events.length > 0) events[i] = last;
    return first;
  }
  run() {
    while (this.events.length > 0) {
      const event = this.removeFirst();
      this.now = event.time;
      event.action();
    }
  }
}

const agenda = new Agenda(), bankDice = new Dice(), waits = new Map();
const lines = Array.from({ length: 8 }, () => []);
function serve(line) {
  const wait = Math.floor((agenda.now - line[0]) / 10);
  waits.set(wait, (waits.get(wait) ?? 0) + 1);
  agenda.after(bankDice.roll(80), () => {
    line.shift();
    if (line.length > 0) serve(line);
  });
}
function admit(count) {
  if (count === 0) return;
  const line = lines.reduce((best, each) => (each.length < best.length ? each : best));
  if (line.push(agenda.now) === 1) serve(line);
  agenda.after(bankDice.roll(10), () => admit(count - 1));
}
admit(600000 * scale);
agenda.run();
console.log(`closed at ${agenda.now}, ${waits.get(0)} served at once`);

class Point {
  constructor(x, y) { this.x = x; this.y = y; }
  plus(p) { return new Point(this.x + p.x, this.y + p.y); }
  minus(p) { return new Point(this.x - p.x, this.y - p.y); }
  times(n) { return new Point(this.x * n, this.y * n); }
  over(n) { return new Point(this.x / n, this.y / n); }
  dist(p) { return Math.sqrt((this.x - p.x) ** 2 + (this.y - p.y) ** 2); }
}

class Bird {
  constructor(dice) {
    this.position = new Point(dice.roll(400), dice.roll(400));
    this.velocity = new Point(dice.roll(9) - 5, dice.roll(9) - 5);
  }
  steerAmong(flock) {
    const { position, velocity } = this;
    const near = flock.filter((each) => each !== this && each.position.dist(position) < 40);
    if (near.length === 0) return;
    const center = near.reduce((sum, each) => sum.plus(each.position), new Point(0, 0)).over(near.length);
    const heading = near.map((each) => each.velocity).reduce((a, b) => a.plus(b)).over(near.length);
    this.velocity = velocity.plus(center.minus(position).times(0.01)).plus(heading.minus(velocity).times(0.05));
  }
  move() {
    const { x, y } = (this.position = this.position.plus(this.velocity));
    if (x < 0 || x > 400) this.velocity = new Point(-this.velocity.x, this.velocity.y);
    if (y < 0 || y > 400) this.velocity = new Point(this.velocity.x, -this.velocity.y);
  }
}

const dice = new Dice(), flock = Array.from({ length: 200 }, () => new Bird(dice));
for (let step = 0; step < 300 * scale; step++) {
  flock.forEach((each) => each.steerAmong(flock));
  flock.forEach((each) => each.move());
}
console.log(`${Math.floor(flock.reduce((sum, each) => sum + each.position.x, 0))}`);
