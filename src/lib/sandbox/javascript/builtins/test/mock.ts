import { checkOptions, failByName, invalidArgument } from '../../system/errors';

type AnyFunction = (this: unknown, ...args: unknown[]) => unknown;

interface Call {
  arguments: unknown[];
  result: unknown;
  error: unknown;
  this: unknown;
}

/** `mock`, and each test's `t.mock`. */
export function createMockTracker(): { reset(): void } {
  const restorers: (() => void)[] = [];

  function mockOf(
    original: AnyFunction,
    first: AnyFunction,
    options?: { times?: number },
    undo?: () => void,
  ): AnyFunction {
    const { times = Infinity } = checkOptions('mock.fn', options, ['times']);
    let implementation = first;
    let calls: Call[] = [];
    const once = new Map<number, AnyFunction>();
    const mock = {
      get calls(): Call[] {
        return [...calls];
      },
      callCount: () => calls.length,
      resetCalls: () => void (calls = []),
      mockImplementation: (next: AnyFunction) => void (implementation = next),
      mockImplementationOnce: (next: AnyFunction, at = calls.length) => void once.set(at, next),
      restore(): void {
        implementation = original;
        undo?.();
      },
    };
    restorers.push(mock.restore);

    function mocked(this: unknown, ...args: unknown[]): unknown {
      const current = once.get(calls.length) ?? implementation;
      once.delete(calls.length);
      const call: Call = { arguments: args, result: undefined, error: undefined, this: this };
      try {
        return (call.result = new.target ? Reflect.construct(current, args) : current.apply(this, args));
      } catch (error) {
        throw (call.error = error);
      } finally {
        if (calls.push(call) === times) mock.restore();
      }
    }
    return Object.assign(mocked, { mock });
  }

  /** Either function may be left out before the options. */
  function split(args: unknown[]): [AnyFunction[], object | undefined] {
    const functions = args.filter((each): each is AnyFunction => typeof each === 'function');
    return [functions, args.find((each) => typeof each === 'object') ?? undefined];
  }

  const restoreAll = (): void => restorers.toReversed().forEach((restore) => restore());

  return failByName('mock', {
    fn(...args: unknown[]): AnyFunction {
      const [[original = () => {}, implementation = original], options] = split(args);
      return mockOf(original, implementation, options);
    },
    method(owner: Record<string, unknown>, name: string, ...args: unknown[]): AnyFunction {
      const original = owner[name] as AnyFunction;
      if (typeof original !== 'function')
        throw invalidArgument('methodName', 'the name of a method', original);
      const [[implementation = original], options] = split(args);
      return (owner[name] = mockOf(original, implementation, options, () => (owner[name] = original)));
    },
    restoreAll,
    reset(): void {
      restoreAll();
      restorers.length = 0;
    },
  });
}
