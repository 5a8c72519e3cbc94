import { tokenize, type Token } from './lexer';
import { isTarget, type Expression, type Jump, type Program, type Statement, type Target } from './syntax';

/** Binary operators, from the loosest. A space is concatenation, and `|` leads to `getline`. */
const LEVELS = [
  ['||'],
  ['&&'],
  ['in'],
  ['~', '!~'],
  ['<', '<=', '>', '>=', '==', '!='],
  ['|'],
  [' '],
  ['+', '-'],
  ['*', '/', '%'],
];
const SUMS = LEVELS.length - 2;
const ONE: Expression = { type: 'constant', value: 1 };

const itemsOf = (node: Expression): Expression[] => (node.type === 'group' ? node.items : [node]);

class Parser {
  private position = 0;
  /** Among the arguments of `print`, `>` and `|` redirect. */
  private inPrint = false;
  private readonly program: Program = {
    begin: [],
    rules: [],
    end: [],
    functions: new Map(),
    calls: new Set(),
    readsInput: false,
  };

  constructor(private readonly tokens: Token[]) {}

  parse(): Program {
    const { program } = this;
    for (this.skip(';', '\n'); this.next; this.skip(';', '\n')) {
      if (this.accept('BEGIN')) program.begin.push(this.block());
      else if (this.accept('END')) program.end.push(this.block());
      else if (this.accept('function', 'func')) {
        const name = this.name();
        this.expect('(');
        const parameters = this.list(')').map((node) => (node.type === 'variable' ? node.name : this.fail()));
        this.skip('\n');
        program.functions.set(name, { parameters, body: this.block() });
      } else {
        const from = this.sees('{') ? undefined : this.expression();
        const to = this.accept(',') ? this.expression() : undefined;
        if (this.next && !this.sees('{', ';', '\n')) this.fail();
        program.rules.push({ from, to, action: this.sees('{') ? this.block() : { type: 'print', args: [] } });
      }
    }
    return program;
  }

  private get next(): Token | undefined {
    return this.tokens[this.position];
  }

  private fail(): never {
    throw new Error(
      `syntax error at ${this.next ? JSON.stringify(this.next.text) : 'the end of the program'}`,
    );
  }

  private sees(...symbols: string[]): boolean {
    return this.next?.kind === 'symbol' && symbols.includes(this.next.text);
  }

  private accept(...symbols: string[]): string | undefined {
    return this.sees(...symbols) ? this.tokens[this.position++]?.text : undefined;
  }

  private expect(symbol: string): void {
    if (!this.accept(symbol)) this.fail();
  }

  private skip(...symbols: string[]): void {
    while (this.accept(...symbols));
  }

  private name(): string {
    const { next } = this;
    if (next?.kind !== 'name' && next?.kind !== 'call') this.fail();
    this.position++;
    return next.text;
  }

  private target(node: Expression): Target {
    return isTarget(node) ? node : this.fail();
  }

  private block(): Statement {
    this.expect('{');
    const body: Statement[] = [];
    for (this.skip(';', '\n'); !this.accept('}'); this.skip(';', '\n')) body.push(this.statement());
    return { type: 'block', body };
  }

  private condition(): Expression {
    this.expect('(');
    return this.until(')') ?? this.fail();
  }

  /** An expression that may be left out, and the symbol after it. */
  private until(symbol: string): Expression | undefined {
    this.skip('\n');
    const value = this.sees(symbol) ? undefined : this.expression();
    this.expect(symbol);
    return value;
  }

  private statement(): Statement {
    this.skip('\n');
    if (this.sees('{')) return this.block();
    if (this.accept(';')) return { type: 'block', body: [] };
    if (this.accept('while')) return { type: 'loop', test: this.condition(), body: this.statement() };
    if (this.accept('for')) return this.forLoop();
    if (this.accept('if')) {
      const [test, yes] = [this.condition(), this.statement()];
      this.skip(';', '\n');
      return { type: 'if', test, yes, no: this.accept('else') ? this.statement() : undefined };
    }
    if (this.accept('do')) {
      const body = this.statement();
      this.skip(';', '\n');
      this.expect('while');
      return { type: 'loop', body, test: this.condition(), testsLast: true };
    }
    const statement = this.simpleStatement();
    if (!this.accept(';', '\n') && !this.sees('}')) this.fail();
    return statement;
  }

  private forLoop(): Statement {
    this.expect('(');
    const start = this.sees(';') ? undefined : this.expression();
    if (start?.type === 'in' && start.keys[0] && this.accept(')'))
      return { type: 'each', target: this.target(start.keys[0]), name: start.name, body: this.statement() };
    this.expect(';');
    return { type: 'loop', start, test: this.until(';'), step: this.until(')'), body: this.statement() };
  }

  private simpleStatement(): Statement {
    const jump = this.accept('break', 'continue', 'next', 'nextfile', 'exit', 'return') as Jump | undefined;
    if (jump) return { type: jump, value: this.sees(';', '\n', '}') ? undefined : this.expression() };
    if (this.accept('delete'))
      return { type: 'delete', name: this.name(), keys: this.accept('[') ? this.list(']') : undefined };
    const type = this.accept('print', 'printf') as 'print' | 'printf' | undefined;
    if (!type) return { type: 'expression', value: this.expression() };
    const args: Expression[] = [];
    this.inPrint = true;
    if (!this.sees(';', '\n', '}', '>', '>>', '|'))
      do args.push(this.expression());
      while (this.accept(','));
    const mode = this.accept('>', '>>', '|');
    const destination = mode ? this.binary(SUMS - 1) : undefined;
    this.inPrint = false;
    return { type, args: args.length === 1 ? args.flatMap(itemsOf) : args, mode, destination };
  }

  private list(close: string): Expression[] {
    const { inPrint } = this;
    const items: Expression[] = [];
    this.inPrint = false;
    if (!this.sees(close))
      do items.push(this.expression());
      while (this.accept(','));
    this.expect(close);
    this.inPrint = inPrint;
    return items;
  }

  private expression(): Expression {
    const test = this.binary(0);
    if (!this.accept('?')) return test;
    return { type: 'choice', test, yes: this.until(':') ?? this.fail(), no: this.expression() };
  }

  private operator(symbols: string[]): string | undefined {
    if (this.inPrint && this.sees('>', '|')) return undefined;
    if (symbols[0] !== ' ') return this.accept(...symbols);
    return this.next && (this.next.kind !== 'symbol' || this.sees('$', '(', '!', '++', '--'))
      ? ' '
      : undefined;
  }

  private binary(level: number): Expression {
    const symbols = LEVELS[level];
    if (!symbols) return this.unary();
    let left = this.binary(level + 1);
    for (let operator; (operator = this.operator(symbols));) {
      if (operator === 'in') {
        left = { type: 'in', keys: itemsOf(left), name: this.name() };
        const comparison = this.accept('==', '!=');
        if (comparison) left = { type: 'binary', operator: comparison, left, right: this.binary(SUMS) };
      } else if (operator === '|') {
        this.expect('getline');
        left = { type: 'getline', command: left, target: this.getlineTarget() };
      } else left = { type: 'binary', operator, left, right: this.binary(level + 1) };
    }
    return left;
  }

  private unary(): Expression {
    const operator = this.accept('!', '-', '+');
    if (operator) return { type: 'unary', operator, operand: this.unary() };
    const left = this.postfix();
    return this.accept('^') ? { type: 'binary', operator: '^', left, right: this.unary() } : left;
  }

  private postfix(): Expression {
    const target = this.primary();
    if (!isTarget(target)) return target;
    const step = this.accept('++', '--');
    if (step) return { type: 'postfix', step: step === '++' ? 1 : -1, target };
    const operator = this.accept('=', '+=', '-=', '*=', '/=', '%=', '^=');
    return operator
      ? { type: 'assign', operator: operator.slice(0, -1), target, value: this.expression() }
      : target;
  }

  private getlineTarget(): Target | undefined {
    return this.next?.kind === 'name' || this.sees('$') ? this.target(this.primary()) : undefined;
  }

  private primary(): Expression {
    if (this.accept('$')) return { type: 'field', index: this.sees('-') ? this.unary() : this.primary() };
    if (this.accept('(')) return { type: 'group', items: this.list(')') };
    const step = this.accept('++', '--');
    if (step)
      return { type: 'assign', operator: step.charAt(0), target: this.target(this.primary()), value: ONE };
    if (this.accept('getline')) {
      const target = this.getlineTarget();
      const file = this.accept('<') ? this.binary(SUMS) : undefined;
      this.program.readsInput ||= !file;
      return { type: 'getline', target, file };
    }
    const { next } = this;
    if (!next || next.kind === 'symbol') this.fail();
    const { kind, text: name } = next;
    this.position++;
    if (kind === 'number' || kind === 'string')
      return { type: 'constant', value: kind === 'number' ? Number(name) : name };
    if (kind === 'regex') return { type: 'regex', source: name };
    if (kind === 'call' || BUILT_IN.test(name)) {
      this.program.calls.add(name);
      return {
        type: 'call',
        name,
        args: this.accept('(') ? this.list(')') : name === 'length' ? [] : this.fail(),
      };
    }
    if (!this.accept('[')) return { type: 'variable', name };
    const keys = this.list(']');
    if (this.sees('[')) throw new Error('arrays of arrays are not supported; use a[i, j]');
    return { type: 'element', name, keys };
  }
}

/** These may have a space before their brackets. */
const BUILT_IN =
  /^(length|substr|index|split|g?sub|gensub|match|sprintf|sin|cos|atan2|exp|log|sqrt|int|s?rand|tolower|toupper|system|close|fflush|strftime|asorti?)$/;

export const parseProgram = (source: string): Program => new Parser(tokenize(source)).parse();
