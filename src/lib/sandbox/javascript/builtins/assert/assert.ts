import { diffArrays } from 'diff';
import { inspect } from 'node-inspect-extracted';
import { invalidArgument } from '../../system/errors';
import { isDeepEqual, isEqual } from './deep-equal';

type Message = string | Error | undefined;

interface Details {
  message?: string;
  actual?: unknown;
  expected?: unknown;
  operator?: string;
}

/** Values that are this short together are shown on one line. */
const SHORT_LENGTH = 12;
const MAX_EDITS = 1000;

class AssertionError extends Error {
  constructor({ message, actual, expected, operator }: Details) {
    super(message);
    Object.assign(this, { code: 'ERR_ASSERTION', actual, expected, operator });
  }
}
Object.defineProperty(AssertionError.prototype, 'name', { value: 'AssertionError', writable: true });
// Minifying renames the class, and its name is printed.
Object.defineProperty(AssertionError, 'name', { value: 'AssertionError' });

function raise(message: Message, generated: string, details: Details): never {
  if (message instanceof Error) throw message;
  const error = new AssertionError({ ...details, message: message ?? generated });
  throw Object.assign(error, { generatedMessage: message === undefined });
}

const show = (value: unknown): string =>
  inspect(value, { compact: false, depth: 1000, maxArrayLength: null, sorted: true, breakLength: Infinity });

function difference(title: string, actual: unknown, expected: unknown): string {
  const [left, right] = [show(actual), show(expected)];
  if (left === right) return `Values have the same structure but are not equal:\n\n${left}\n`;
  if (left.length + right.length <= SHORT_LENGTH) return `${title}\n\n${left} !== ${right}\n`;
  const changes = diffArrays(left.split('\n'), right.split('\n'), { maxEditLength: MAX_EDITS });
  const lines = changes?.flatMap(({ value, added, removed }) =>
    value.map((line) => `${removed ? '+' : added ? '-' : ' '} ${line}`),
  );
  return `${title}\n+ actual - expected\n\n${lines?.join('\n') ?? `+ ${left}\n- ${right}`}`;
}

function comparison(
  operator: string,
  holds: (actual: unknown, expected: unknown) => boolean,
  explain: (actual: unknown, expected: unknown) => string,
): (actual: unknown, expected: unknown, message?: Message) => void {
  return (actual, expected, message) => {
    if (!holds(actual, expected)) raise(message, explain(actual, expected), { actual, expected, operator });
  };
}

/** Whether a thrown value is what `throws` was told to expect: a class, a test, a pattern or some properties. */
function isExpected(error: unknown, expected: unknown): boolean {
  if (expected instanceof RegExp) return expected.test(String(error));
  if (typeof expected === 'function') {
    if (expected.prototype && error instanceof expected) return true;
    return expected !== Error && !(expected.prototype instanceof Error) && expected(error) === true;
  }
  const keys = [...Object.keys(Object(expected)), ...(expected instanceof Error ? ['name', 'message'] : [])];
  return keys.every((key) => {
    const [value, wanted] = [Object(error)[key], Object(expected)[key]];
    return wanted instanceof RegExp && typeof value === 'string'
      ? wanted.test(value)
      : isDeepEqual(value, wanted, true);
  });
}

/** `thrown` holds the error, or is empty if there was none. */
type Judge = (
  kind: 'exception' | 'rejection',
  thrown: unknown[],
  expected?: unknown,
  message?: Message,
) => void;

const expectError: Judge = (kind, thrown, expected, message) => {
  if (typeof expected === 'string') return expectError(kind, thrown, undefined, expected);
  const [actual] = thrown;
  const details = { actual, expected, operator: kind === 'exception' ? 'throws' : 'rejects' };
  const name = Object(expected).name ? ` (${Object(expected).name})` : '';
  if (thrown.length === 0)
    raise(undefined, `Missing expected ${kind}${name}${message ? `: ${message}` : '.'}`, details);
  if (!isExpected(actual, expected))
    raise(
      message,
      `The ${kind} does not match ${inspect(expected)}. Received:\n\n${String(actual)}\n`,
      details,
    );
};

const expectNoError: Judge = (kind, thrown, expected, message) => {
  if (typeof expected === 'string') return expectNoError(kind, thrown, undefined, expected);
  const [actual] = thrown;
  if (thrown.length === 0) return;
  if (!isExpected(actual, expected)) throw actual;
  const text = `Got unwanted ${kind}${message ? `: ${message}` : '.'}\nActual message: "${Object(actual).message}"`;
  raise(undefined, text, {
    actual,
    expected,
    operator: kind === 'exception' ? 'doesNotThrow' : 'doesNotReject',
  });
};

function calling(judge: Judge) {
  return (work: () => unknown, expected?: unknown, message?: Message): void => {
    if (typeof work !== 'function') throw invalidArgument('fn', 'of type function', work);
    const thrown = [];
    try {
      work();
    } catch (error) {
      thrown.push(error);
    }
    judge('exception', thrown, expected, message);
  };
}

function awaiting(judge: Judge) {
  return async (
    work: Promise<unknown> | (() => Promise<unknown>),
    expected?: unknown,
    message?: Message,
  ): Promise<void> => {
    const promise = typeof work === 'function' ? work() : work;
    if (typeof promise?.then !== 'function')
      throw invalidArgument('promiseFn', 'a promise, or give one', promise);
    judge(
      'rejection',
      await promise.then(
        () => [],
        (error: unknown) => [error],
      ),
      expected,
      message,
    );
  };
}

function ok(value: unknown, message?: Message): void {
  if (!value)
    raise(message, 'The expression evaluated to a falsy value', {
      actual: value,
      expected: true,
      operator: '==',
    });
}

const matches = (text: unknown, pattern: unknown): boolean => (pattern as RegExp).test(text as string);

const common = {
  AssertionError,
  ok,
  fail: (message?: Message) => raise(message, 'Failed', { operator: 'fail' }),
  ifError(value: unknown): void {
    const text = `ifError got unwanted exception: ${Object(value).message ?? inspect(value)}`;
    if (value != null) raise(undefined, text, { actual: value, expected: null, operator: 'ifError' });
  },
  strictEqual: comparison('strictEqual', Object.is, (a, b) =>
    difference('Expected values to be strictly equal:', a, b),
  ),
  notStrictEqual: comparison(
    'notStrictEqual',
    (a, b) => !Object.is(a, b),
    (a) => `Expected "actual" to be strictly unequal to: ${show(a)}`,
  ),
  deepStrictEqual: comparison(
    'deepStrictEqual',
    (a, b) => isDeepEqual(a, b, true),
    (a, b) => difference('Expected values to be strictly deep-equal:', a, b),
  ),
  notDeepStrictEqual: comparison(
    'notDeepStrictEqual',
    (a, b) => !isDeepEqual(a, b, true),
    (a) => `Expected "actual" not to be strictly deep-equal to:\n\n${show(a)}\n`,
  ),
  match: comparison(
    'match',
    (text, pattern) => typeof text === 'string' && matches(text, pattern),
    (text, pattern) => `The input did not match the regular expression ${pattern}. Input:\n\n${show(text)}\n`,
  ),
  doesNotMatch: comparison(
    'doesNotMatch',
    (text, pattern) => typeof text === 'string' && !matches(text, pattern),
    (text, pattern) =>
      `The input was expected to not match the regular expression ${pattern}. Input:\n\n${show(text)}\n`,
  ),
  throws: calling(expectError),
  doesNotThrow: calling(expectNoError),
  rejects: awaiting(expectError),
  doesNotReject: awaiting(expectNoError),
};

export const strictAssert = Object.assign((value: unknown, message?: Message) => ok(value, message), common, {
  equal: common.strictEqual,
  notEqual: common.notStrictEqual,
  deepEqual: common.deepStrictEqual,
  notDeepEqual: common.notDeepStrictEqual,
});
Object.assign(strictAssert, { strict: strictAssert });

export const assert = Object.assign((value: unknown, message?: Message) => ok(value, message), common, {
  strict: strictAssert,
  equal: comparison(
    '==',
    (a, b) => isEqual(a, b, false),
    (a, b) => `${show(a)} == ${show(b)}`,
  ),
  notEqual: comparison(
    '!=',
    (a, b) => !isEqual(a, b, false),
    (a, b) => `${show(a)} != ${show(b)}`,
  ),
  deepEqual: comparison(
    'deepEqual',
    (a, b) => isDeepEqual(a, b, false),
    (a, b) =>
      `Expected values to be loosely deep-equal:\n\n${show(a)}\n\nshould loosely deep-equal\n\n${show(b)}`,
  ),
  notDeepEqual: comparison(
    'notDeepEqual',
    (a, b) => !isDeepEqual(a, b, false),
    (a) => `Expected "actual" not to be loosely deep-equal to:\n\n${show(a)}`,
  ),
});
