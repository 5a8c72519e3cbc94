/* A tree of suites and tests, which run one at a time in the order that they were declared. */
import { deferred } from '../../../deferred';
import { checkOptions, failByName } from '../../system/errors';
import { timerFunctions } from '../../system/event-loop';
import { assert } from '../assert/assert';
import { lifecycle } from '../process';
import { createMockTracker } from './mock';
import { printLine, report } from './report';
import { scriptTime as now } from '../../system/replay';

export type Body = (context: object, done: (error?: unknown) => void) => unknown;

export interface Options {
  skip?: string | boolean;
  todo?: string | boolean;
  timeout?: number;
}

export const HOOKS = ['before', 'after', 'beforeEach', 'afterEach'] as const;

/** `only` has no effect in Node without a flag, and `concurrency` allows an order but does not ask for one. */
const OPTIONS = ['skip', 'todo', 'timeout', 'only', 'concurrency'];
const NEVER_SETTLES = 'Promise resolution is still pending but the event loop has already resolved';

/** Waits for a test or hook. It fails on an uncaught error, at its time limit, or when nothing is left that could end it. */
async function attempt(body: Body, context: object, timeout = Infinity): Promise<void> {
  const { promise, resolve, reject } = deferred<unknown>();
  const outer = lifecycle.catcher;
  const giveUp = (): void => reject(new Error(NEVER_SETTLES));
  const timeOut = (): void => reject(new Error(`test timed out after ${timeout}ms`));
  const timer = timeout === Infinity ? undefined : timerFunctions.setTimeout(timeOut, timeout).unref();
  lifecycle.catcher = reject;
  lifecycle.onIdle.unshift(giveUp);
  try {
    const result = body.call(context, context, (error) => (error ? reject(error) : resolve(undefined)));
    Promise.resolve(result).then(body.length < 2 ? resolve : undefined, reject);
    await promise;
  } finally {
    timer?.close();
    lifecycle.catcher = outer;
    lifecycle.onIdle = lifecycle.onIdle.filter((each) => each !== giveUp);
  }
}

export class Test {
  /** The suite whose function is running, to which new tests and hooks belong. */
  static declaring: Test | undefined;
  /** The innermost test that is running. */
  static running: Test | undefined;

  readonly hooks: Record<(typeof HOOKS)[number], Body[]> = {
    before: [],
    after: [],
    beforeEach: [],
    afterEach: [],
  };
  readonly #errors: unknown[] = [];
  readonly #mock = createMockTracker();
  readonly #started = deferred();
  readonly #context: object;
  readonly #options: Options;
  /** Settles when the subtests so far have run. */
  #queue: Promise<unknown> = this.#started.promise;
  #failed = false;
  #announced = false;
  #diagnostics: string[] = [];

  constructor(
    private readonly kind: 'root' | 'suite' | 'test',
    private readonly name = '',
    options?: Options,
    private readonly body?: Body,
    private readonly parent?: Test,
  ) {
    this.#options = { ...checkOptions('test', options, OPTIONS) };
    this.#context = failByName('t', {
      name,
      assert,
      mock: this.#mock,
      signal: new AbortController().signal,
      test: (...args: unknown[]) => this.add('test', args),
      skip: (reason?: string) => void (this.#options.skip = reason ?? true),
      todo: (reason?: string) => void (this.#options.todo = reason ?? true),
      diagnostic: (text: string) => void this.#diagnostics.push(text),
      ...Object.fromEntries(HOOKS.map((hook) => [hook, (body: Body) => void this.hooks[hook].push(body)])),
    });
    if (kind === 'root') timerFunctions.setImmediate(() => this.#started.resolve());
    if (kind === 'suite' && !this.#options.skip) this.#declare();
  }

  get #depth(): number {
    return this.parent ? this.parent.#depth + 1 : -1;
  }

  /** The name, the options and the function may each be left out. */
  add(kind: 'suite' | 'test', args: unknown[], extra?: Options): Promise<void> {
    const find = (type: string): unknown => args.find((each) => typeof each === type);
    const body = find('function') as Body | undefined;
    const name = (find('string') as string | undefined) ?? (body?.name || '<anonymous>');
    const child = new Test(kind, name, { ...(find('object') as Options), ...extra }, body, this);
    const done = this.#queue.then(async () => {
      if (this.kind !== 'root' && !this.#announced) printLine(this.#depth, `▶ ${this.name}`);
      this.#announced = true;
      await this.#runHooks(this.hooks.before.splice(0));
      await child.#run();
    });
    return (this.#queue = done);
  }

  /** Waits for the subtests, and runs the `after` hooks. Gives the errors of this test's own. */
  async finish(): Promise<unknown[]> {
    for (let last; last !== this.#queue;) await (last = this.#queue);
    await this.#runHooks(this.hooks.after.splice(0));
    return this.#errors;
  }

  #declare(): void {
    const outer = Test.declaring;
    Test.declaring = this;
    const restore = (): void => void (Test.declaring === this && (Test.declaring = outer));
    try {
      const result = this.body?.(this.#context, () => {});
      // Tests that an async suite declares after an `await` are found through `running`.
      const declared = Promise.resolve(result).catch((error: unknown) => this.#errors.push(error));
      this.#queue = Promise.all([this.#queue, declared]);
    } catch (error) {
      this.#errors.push(error);
    } finally {
      restore();
    }
  }

  async #runHooks(bodies: Body[], timeout?: number): Promise<void> {
    for (const body of bodies)
      await attempt(body, this.#context, timeout).catch((error) => this.#errors.push(error));
  }

  async #run(): Promise<void> {
    const start = now();
    const outer = Test.running;
    const ancestors: Test[] = [];
    for (let each = this.parent; each; each = each.parent) ancestors.push(each);
    Test.running = this;
    this.#started.resolve();
    if (ancestors.some((each) => each.kind !== 'test' && each.#errors.length > 0))
      this.#errors.push(new Error('It was not run, because its suite or a hook failed.'));
    else if (this.kind === 'test' && !this.#options.skip) {
      const timeout = [this, ...ancestors].map((each) => each.#options.timeout).find(Boolean);
      await this.#runHooks(ancestors.toReversed().flatMap(({ hooks }) => hooks.beforeEach));
      if (this.body && this.#errors.length === 0) await this.#runHooks([this.body], timeout);
      await this.finish();
      await this.#runHooks(ancestors.flatMap(({ hooks }) => hooks.afterEach));
    }
    await this.finish();
    this.#mock.reset();
    Test.running = outer;

    const { skip, todo } = this.#options;
    const failed = this.#failed || this.#errors.length > 0;
    if (failed && !todo && this.parent) this.parent.#failed = true;
    const isSuite = this.kind === 'suite';
    report({
      name: this.name,
      depth: this.#depth,
      isSuite,
      ms: now() - start,
      skip,
      todo,
      errors: this.#errors,
      failed,
    });
    for (const text of this.#diagnostics) printLine(this.#depth, `ℹ ${text}`);
  }
}
