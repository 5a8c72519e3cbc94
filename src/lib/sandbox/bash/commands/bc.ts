import { success } from '../library';
import { joinLines, parseOptions, readLines, type Tool } from './common/options';
import {
  add,
  divide,
  format,
  mathFunction,
  multiply,
  power,
  rescale,
  squareRoot,
  whole,
  type Decimal,
} from './decimal';

type Operation = (a: Decimal, b: Decimal, scale: number) => Decimal;

const test =
  (holds: (difference: bigint) => boolean): Operation =>
  (a, b) =>
    whole(holds(add(a, b, -1n).digits));

/** From the loosest binding to the tightest. */
const LEVELS: Record<string, Operation>[] = [
  { '||': (a, b) => whole(a.digits !== 0n || b.digits !== 0n) },
  { '&&': (a, b) => whole(a.digits !== 0n && b.digits !== 0n) },
  {
    '<': test((d) => d < 0),
    '<=': test((d) => d <= 0),
    '>': test((d) => d > 0),
    '>=': test((d) => d >= 0),
    '==': test((d) => d === 0n),
    '!=': test((d) => d !== 0n),
  },
  { '+': (a, b) => add(a, b), '-': (a, b) => add(a, b, -1n) },
  { '*': multiply, '/': divide, '%': (a, b, scale) => add(a, multiply(divide(a, b, scale), b), -1n) },
  { '^': power },
];

class Calculator {
  private readonly variables = new Map([
    ['ibase', whole(10)],
    ['obase', whole(10)],
  ]);
  private tokens: string[] = [];
  private position = 0;

  constructor(private readonly mathLibrary: boolean) {
    this.variables.set('scale', whole(mathLibrary ? 20 : 0));
  }

  /** What a statement prints: one line, or none for an assignment. */
  run(statement: string): string[] {
    const [, name, source = statement] = /^\s*([a-z]\w*)\s*=(?!=)(.*)/.exec(statement) ?? [];
    this.tokens = source.match(/[\dA-F.]+|[a-z]\w*|[<>=!]=|&&|\|\||\S/g) ?? [];
    this.position = 0;
    const value = this.expression(0);
    this.expect(undefined);
    if (name) this.variables.set(name, value);
    if (name) return [];
    const base = this.setting('obase');
    if (base !== 10 && (value.scale > 0 || base > 16))
      throw new Error('obase works on whole numbers, up to 16');
    const text = base === 10 ? format(value) : value.digits.toString(base).toUpperCase();
    return [text.replace(/.{68}(?=.)/g, '$&\\\n')];
  }

  private setting(name: string): number {
    return Number(rescale(this.variables.get(name) ?? whole(0), 0).digits);
  }

  private expect(token: string | undefined): void {
    if (this.tokens[this.position++] !== token) this.fail();
  }

  private fail(): never {
    throw new Error(
      `syntax error in "${this.tokens.join(' ')}"; only expressions and assignments are supported`,
    );
  }

  private expression(level: number): Decimal {
    const operations = LEVELS[level];
    if (!operations) return this.operand();
    let value = this.expression(level + 1);
    for (;;) {
      const operator = this.tokens[this.position] ?? '';
      const operation = operations[operator];
      if (!operation) return value;
      this.position++;
      value = operation(value, this.expression(operator === '^' ? level : level + 1), this.setting('scale'));
    }
  }

  private operand(): Decimal {
    const token = this.tokens[this.position++] ?? this.fail();
    if (token === '-') return add(whole(0), this.operand(), -1n);
    if (token === '(') {
      const value = this.expression(0);
      this.expect(')');
      return value;
    }
    if (!/^[a-z]/.test(token)) return this.number(token);
    if (this.tokens[this.position] !== '(') return this.variables.get(token) ?? whole(0);
    if (token === 'sqrt') return squareRoot(this.operand(), this.setting('scale'));
    return this.mathLibrary ? mathFunction(token, this.operand(), this.setting('scale')) : this.fail();
  }

  private number(token: string): Decimal {
    const base = BigInt(this.setting('ibase'));
    if (base !== 10n && /^[\dA-F]+$/.test(token)) {
      return whole([...token].reduce((value, digit) => value * base + BigInt(`0x${digit}`), 0n));
    }
    if (base !== 10n || !/^\d*\.?\d*$/.test(token)) this.fail();
    return { digits: BigInt(token.replace('.', '')), scale: token.split('.')[1]?.length ?? 0 };
  }
}

/** The part of `bc` that scripts pipe into: expressions and assignments, without loops or definitions. */
export const bc: Tool = async (args, ctx) => {
  const options = parseOptions(args, 'lq', { mathlib: 'l', quiet: 'q' });
  const calculator = new Calculator(options.has('l'));
  const lines = await readLines(ctx, options.operands);
  const statements = lines.flatMap((line) => line.replace(/#.*/, '').split(';')).map((text) => text.trim());
  const end = statements.includes('quit') ? statements.indexOf('quit') : undefined;
  return success(
    joinLines(
      statements
        .slice(0, end)
        .filter(Boolean)
        .flatMap((text) => calculator.run(text)),
    ),
  );
};
