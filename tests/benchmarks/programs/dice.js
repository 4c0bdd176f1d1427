// Gives the same numbers as dice.st, so that a program and its twin work on the same data.
exports.Dice = class {
  constructor() { this.state = 42; }
  roll(sides) {
    this.state = (this.state * 48271) % 2147483647;
    return (this.state % sides) + 1;
  }
  pick(choices) { return choices[this.roll(choices.length) - 1]; }
};
exports.scale = Number(process.argv[2] ?? 1);
