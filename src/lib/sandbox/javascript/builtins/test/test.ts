/* `node:test`. */
import { lifecycle } from '../process';
import { createMockTracker } from './mock';
import { printSummary, report } from './report';
import { HOOKS, Test, type Body, type Options } from './runner';

/** The tests of the file that is being run. */
let root: Test | undefined;

export const harness = {
  /** Under `node --test`, which finishes the file itself and prints one summary for all files. */
  isManaged: false,

  /** Tests have been declared, and the file has not finished. */
  isRunning: (): boolean => root !== undefined,

  /** Waits for the file's tests. Gives false if it declared none. */
  async finishFile(): Promise<boolean> {
    const errors = await root?.finish();
    root = undefined;
    if (errors?.length) report({ name: 'A hook', depth: 0, isSuite: true, ms: 0, errors, failed: true });
    return errors !== undefined;
  },
};

function current(): Test {
  if (!root && !harness.isManaged) lifecycle.onIdle.push(() => void harness.finishFile().then(printSummary));
  root ??= new Test('root');
  return Test.declaring ?? Test.running ?? root;
}

function declarer(kind: 'suite' | 'test'): object {
  const variant =
    (extra?: Options) =>
    (...args: unknown[]) =>
      current().add(kind, args, extra);
  return Object.assign(variant(), {
    skip: variant({ skip: true }),
    todo: variant({ todo: true }),
    only: variant(),
  });
}

const it = declarer('test');
const describe = declarer('suite');

export const test = Object.assign(declarer('test'), {
  test: it,
  it,
  describe,
  suite: describe,
  mock: createMockTracker(),
  ...Object.fromEntries(HOOKS.map((hook) => [hook, (body: Body) => void current().hooks[hook].push(body)])),
});
