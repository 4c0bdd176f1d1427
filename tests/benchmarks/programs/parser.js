const { Dice, scale } = require("./dice.js");
const operations = { "+": (a, b) => a + b, "-": (a, b) => a - b, "*": (a, b) => a * b };

class Constant {
  constructor(value) { this.value = value; }
  valueIn() { return this.value; }
  toString() { return `${this.value}`; }
}
class Variable {
  constructor(name) { this.name = name; }
  valueIn(variables) { return variables.get(this.name) ?? 1; }
  toString() { return this.name; }
}
class Operation {
  constructor(left, operator, right) { this.left = left; this.operator = operator; this.right = right; }
  valueIn(variables) {
    const result = operations[this.operator](this.left.valueIn(variables), this.right.valueIn(variables));
    return ((result % 10007) + 10007) % 10007;
  }
  toString() { return `(${this.left} ${this.operator} ${this.right})`; }
}

const isDigit = (c) => c >= "0" && c <= "9";
const isLetter = (c) => (c >= "a" && c <= "z") || (c >= "A" && c <= "Z");
function tokensOf(text) {
  const tokens = [];
  let position = 0;
  const takeWhile = (test) => {
    const start = position;
    while (position < text.length && test(text[position])) position++;
    return text.slice(start, position);
  };
  while (position < text.length) {
    const c = text[position];
    if (c === " ") position++;
    else if (isDigit(c)) tokens.push({ kind: "number", value: Number(takeWhile(isDigit)) });
    else if (isLetter(c)) tokens.push({ kind: "name", value: takeWhile((each) => isLetter(each) || isDigit(each)) });
    else tokens.push({ kind: text[position++], value: null });
  }
  return tokens;
}

class Parser {
  constructor(text) { this.tokens = tokensOf(text); this.position = 0; }
  next() { return this.tokens[this.position++]; }
  sum() { return this.chainOf(() => this.product(), ["+", "-"]); }
  product() { return this.chainOf(() => this.primary(), ["*"]); }
  chainOf(operand, operators) {
    let tree = operand();
    while (this.position < this.tokens.length && operators.includes(this.tokens[this.position].kind))
      tree = new Operation(tree, this.next().kind, operand());
    return tree;
  }
  primary() {
    const token = this.next();
    if (token.kind === "number") return new Constant(token.value);
    if (token.kind === "name") return new Variable(token.value);
    if (token.kind !== "(") throw new Error(`Unexpected ${token.kind}`);
    const tree = this.sum();
    if (this.next().kind !== ")") throw new Error("A parenthesis is not closed");
    return tree;
  }
}

const dice = new Dice();
const name = () => dice.pick(["rate", "total", "x", "width"]) + dice.roll(20);
function formula(depth) {
  if (depth === 0) return dice.roll(2) === 1 ? name() : `${dice.roll(999)}`;
  const text = formula(depth - 1) + dice.pick([" + ", " - ", " * "]) + formula(dice.roll(depth) - 1);
  return dice.roll(3) === 1 ? `(${text})` : text;
}

const variables = new Map();
let printed = 0;
for (let i = 0; i < 30000 * scale; i++) {
  const tree = new Parser(formula(6)).sum();
  variables.set(name(), tree.valueIn(variables));
  printed += tree.toString().length;
}
console.log(`${printed}\n${[...variables.values()].reduce((a, b) => a + b)}`);
