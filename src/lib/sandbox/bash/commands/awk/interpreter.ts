import type { Pattern } from '../common/regex';
import { withinLimit, type ToolRun } from '../common/text-tool';
import { FUNCTIONS, RECORD, sprintf } from './functions';
import { fromInput, isTrue, State, toNumber, type Table, type Value, type Variable } from './state';
import { Streams } from './streams';
import type { Expression, Jump, Program, Rule, Statement, Target } from './syntax';

type Node<Type> = Extract<Expression | Statement, { type: Type }>;

interface Place {
  get(): Value;
  set(value: Value): void;
}

const DEEPEST_CALL = 100_000;
const COMPARISONS: Record<string, number[]> = {
  '<': [-1],
  '<=': [-1, 0],
  '>': [1],
  '>=': [0, 1],
  '==': [0],
  '!=': [-1, 1],
};

/** Carries `next` or `exit` out of a function. */
class Unwinding extends Error {
  constructor(readonly jump: Jump) {
    super(jump);
  }
}

function calculate(operator: string, a: number, b: number): number {
  if (b === 0 && '/%'.includes(operator)) throw new Error('division by zero attempted');
  if (operator === '+' || operator === '-') return operator === '+' ? a + b : a - b;
  return operator === '*' ? a * b : operator === '/' ? a / b : operator === '%' ? a % b : a ** b;
}

export class Interpreter {
  readonly state: State;
  readonly streams: Streams;
  readonly random = { seed: 0, state: 0 };
  private returned: Value;
  private depth = 0;
  private readonly openRanges = new Set<Rule>();

  constructor(
    readonly run: ToolRun,
    private readonly program: Program,
  ) {
    this.state = new State(run.isBytewise);
    this.streams = new Streams(run, this.state);
    for (const name of program.calls)
      if (!program.functions.has(name) && !Object.hasOwn(FUNCTIONS, name))
        throw new Error(`the function ${name} is not defined or not supported`);
  }

  async main(): Promise<void> {
    const { begin, rules, end } = this.program;
    const caught = (error: unknown): Jump => {
      if (error instanceof Unwinding) return error.jump;
      throw error;
    };
    let jump = await this.execute({ type: 'block', body: begin }).catch(caught);
    while (jump !== 'exit' && rules.length + end.length > 0) {
      const record = await this.streams.nextRecord();
      if (record === undefined) break;
      this.state.setField(0, record);
      jump = await this.applyRules().catch(caught);
      if (jump === 'nextfile') this.streams.skipFile();
      await this.run.step();
    }
    await this.execute({ type: 'block', body: end }).catch(caught);
  }

  async values(nodes: Expression[]): Promise<Value[]> {
    const values: Value[] = [];
    for (const node of nodes) values.push(await this.evaluate(node));
    return values;
  }

  async text(node?: Expression): Promise<string> {
    if (!node) throw new Error('too few arguments for a function');
    return this.state.text(await this.evaluate(node));
  }

  async pattern(node?: Expression, locatesGroups = false): Promise<Pattern> {
    return this.state.pattern(node?.type === 'regex' ? node.source : await this.text(node), locatesGroups);
  }

  async place(node: Target): Promise<Place> {
    const { state } = this;
    if (node.type === 'variable')
      return { get: () => state.get(node.name), set: (value) => state.set(node.name, value) };
    if (node.type === 'field') {
      const index = Math.trunc(toNumber(await this.evaluate(node.index)));
      return { get: () => state.field(index), set: (value) => state.setField(index, value) };
    }
    const [key, table] = [await this.key(node.keys), state.table(node.name)];
    if (!table.has(key)) state.store(table, key, undefined);
    return { get: () => table.get(key), set: (value) => state.store(table, key, value) };
  }

  private async key(nodes: Expression[]): Promise<string> {
    return (await this.values(nodes))
      .map((value) => this.state.text(value))
      .join(this.state.setting('SUBSEP'));
  }

  private async applyRules(): Promise<Jump | undefined> {
    for (const rule of this.program.rules) {
      const { from, to, action } = rule;
      if (from && !this.openRanges.has(rule) && !isTrue(await this.evaluate(from))) continue;
      if (to && isTrue(await this.evaluate(to))) this.openRanges.delete(rule);
      else if (to) this.openRanges.add(rule);
      const jump = await this.execute(action);
      if (jump) return jump;
    }
    return undefined;
  }

  private async execute(node: Statement): Promise<Jump | undefined> {
    const { state } = this;
    switch (node.type) {
      case 'block':
        for (const statement of node.body) {
          const jump = await this.execute(statement);
          if (jump) return jump;
        }
        return undefined;
      case 'expression':
        return void (await this.evaluate(node.value));
      case 'print':
      case 'printf': {
        const values = await this.values(node.args.length > 0 ? node.args : [RECORD]);
        const text =
          node.type === 'printf'
            ? sprintf(state, values)
            : values.map((value) => state.text(value, 'OFMT')).join(state.setting('OFS')) +
              state.setting('ORS');
        return void (await this.streams.write(
          text,
          node.mode,
          node.destination && (await this.text(node.destination)),
        ));
      }
      case 'if':
        return isTrue(await this.evaluate(node.test))
          ? this.execute(node.yes)
          : node.no && this.execute(node.no);
      case 'loop':
        return this.loop(node);
      case 'each':
        return this.each(node);
      case 'delete':
        if (node.keys) state.table(node.name).delete(await this.key(node.keys));
        else state.table(node.name).clear();
        return undefined;
      default: {
        const value = node.value && (await this.evaluate(node.value));
        if (node.type === 'exit' && node.value) this.run.exitCode = toNumber(value) & 0xff;
        this.returned = value;
        return node.type;
      }
    }
  }

  private async loop({ start, test, step, body, testsLast }: Node<'loop'>): Promise<Jump | undefined> {
    if (start) await this.evaluate(start);
    for (
      let skipsTest = testsLast;
      skipsTest || !test || isTrue(await this.evaluate(test));
      skipsTest = false
    ) {
      const jump = await this.execute(body);
      if (jump && jump !== 'continue') return jump === 'break' ? undefined : jump;
      if (step) await this.evaluate(step);
      await this.run.step();
    }
    return undefined;
  }

  private async each({ target, name, body }: Node<'each'>): Promise<Jump | undefined> {
    const place = await this.place(target);
    for (const key of this.keysOf(this.state.table(name))) {
      place.set(key);
      const jump = await this.execute(body);
      if (jump && jump !== 'continue') return jump === 'break' ? undefined : jump;
      await this.run.step();
    }
    return undefined;
  }

  /** In the order that `PROCINFO["sorted_in"]` asks for. Otherwise whole numbers ascend, and other keys stay as they came. */
  private keysOf(table: Table): Value[] {
    const { state } = this;
    const keys = [...table.keys()];
    const wanted = state.text(state.table('PROCINFO').get('sorted_in'));
    if (!wanted || wanted === '@unsorted')
      return keys.every((key) => /^(0|[1-9]\d*)$/.test(key))
        ? keys.sort((a, b) => Number(a) - Number(b))
        : keys;
    const [, part, kind, direction] = /^@(ind|val)_(str|num)_(asc|desc)$/.exec(wanted) ?? [];
    if (!part) throw new Error(`the order ${wanted} is not supported`);
    const rank = (key: string): Value => {
      const value = part === 'ind' ? key : table.get(key);
      return kind === 'num' ? toNumber(value) : state.text(value);
    };
    keys.sort((a, b) => state.compare(rank(a), rank(b)) || state.compare(a, b));
    return direction === 'asc' ? keys : keys.reverse();
  }

  /** Gives a plain value where it can, since most nodes have nothing to wait for. */
  private evaluate(node: Expression): Value | Promise<Value> {
    const { state } = this;
    if (node.type === 'constant') return node.value;
    if (node.type === 'variable') return state.get(node.name);
    if (node.type === 'regex') return Number(state.pattern(node.source).test(state.text(state.field(0))));
    if (node.type === 'binary') return this.binary(node);
    if (node.type === 'call') return this.call(node);
    return node.type === 'getline' ? this.getline(node) : this.compound(node);
  }

  private async compound(
    node: Node<'field' | 'element' | 'group' | 'unary' | 'choice' | 'assign' | 'postfix' | 'in'>,
  ): Promise<Value> {
    switch (node.type) {
      case 'field':
      case 'element':
        return (await this.place(node)).get();
      case 'group':
        if (node.items.length !== 1) throw new Error('syntax error: brackets must hold one value here');
        return this.evaluate(node.items[0] as Expression);
      case 'unary': {
        const value = await this.evaluate(node.operand);
        return node.operator === '!'
          ? Number(!isTrue(value))
          : node.operator === '-'
            ? -toNumber(value)
            : toNumber(value);
      }
      case 'choice':
        return this.evaluate(isTrue(await this.evaluate(node.test)) ? node.yes : node.no);
      case 'assign': {
        const [given, place] = [await this.evaluate(node.value), await this.place(node.target)];
        const value = node.operator
          ? calculate(node.operator, toNumber(place.get()), toNumber(given))
          : given;
        place.set(value);
        return value;
      }
      case 'postfix': {
        const place = await this.place(node.target);
        const value = toNumber(place.get());
        place.set(value + node.step);
        return value;
      }
      case 'in':
        return Number(this.state.table(node.name).has(await this.key(node.keys)));
    }
  }

  private async binary({ operator, left, right }: Node<'binary'>): Promise<Value> {
    const { state } = this;
    const a = await this.evaluate(left);
    if (operator === '&&') return Number(isTrue(a) && isTrue(await this.evaluate(right)));
    if (operator === '||') return Number(isTrue(a) || isTrue(await this.evaluate(right)));
    if (operator.endsWith('~'))
      return Number((await this.pattern(right)).test(state.text(a)) === (operator === '~'));
    const b = await this.evaluate(right);
    if (operator === ' ') return withinLimit(state.text(a) + state.text(b));
    const outcomes = COMPARISONS[operator];
    return outcomes
      ? Number(outcomes.includes(state.compare(a, b)))
      : calculate(operator, toNumber(a), toNumber(b));
  }

  private async getline({ target = RECORD, file, command }: Node<'getline'>): Promise<Value> {
    const { streams } = this;
    const source = file ?? command;
    const record = await (source ? streams.recordFrom(await this.text(source), !file) : streams.nextRecord());
    if (typeof record !== 'string') return record === null ? -1 : 0;
    (await this.place(target)).set(fromInput(record));
    return 1;
  }

  private async call({ name, args }: Node<'call'>): Promise<Value> {
    const { state } = this;
    const definition = this.program.functions.get(name);
    if (!definition) return FUNCTIONS[name]?.(this, args);
    const locals = new Map<string, Variable>();
    for (const [index, parameter] of definition.parameters.entries()) {
      const node = args[index];
      const argument =
        node?.type === 'variable' && node.name !== 'NF' ? state.variable(node.name) : undefined;
      locals.set(
        parameter,
        argument ? { ...argument, argument } : { value: node && (await this.evaluate(node)) },
      );
    }
    await this.run.step();
    if (++this.depth > DEEPEST_CALL) throw new Error(`${name}: recursion is too deep`);
    const outer = state.locals;
    state.locals = locals;
    try {
      const jump = await this.execute(definition.body);
      if (jump && jump !== 'return') throw new Unwinding(jump);
      return jump && this.returned;
    } finally {
      state.locals = outer;
      this.depth--;
    }
  }
}
