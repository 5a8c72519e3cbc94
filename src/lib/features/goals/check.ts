/** Runs a goal's check, in such a way that weakening the tests does not make it pass. */
import type { Run } from '$lib/agent/run';
import { listOf } from '$lib/agent/shorten';
import type { Bytes } from '$lib/base/bytes';
import { trimmedOutput } from '$lib/workspace/scripts/output-text';
import { originalText, type ChangedFile } from './changes';
import type { GoalCheck, GoalVerdict } from './model';

export type CheckResult = NonNullable<GoalVerdict['check']>;

/** The usual names of tests and of the data that they compare with. */
const TEST_FILE = [
  /(^|\/)(tests?|__tests__|specs?|testdata|fixtures|golden|expected|(__)?snapshots(__)?)\//i,
  /(^|[/._-])(tests?|spec|expected|golden)([._-][^/]*)?$/i,
  /(^|\/)(checks?|cases|verify)\.\w+$/i,
];
/** Files that Python or pytest loads automatically, so that adding one can change how tests run. */
const AUTOLOADED_FILE = /(^|\/)(conftest\.py|\.?pytest\.(ini|toml)|(site|user)customize\.py)$/;
const PYTEST_SECTION = /^\[(tool[.:])?pytest\b[^]*?(?=^\[|$(?![^]))/gm;
/** Modules that a check is likely to import. A new file with one of these names would shadow the real module. */
const LIBRARIES = new Set(
  'pytest _pytest pluggy unittest doctest filecmp difflib hashlib json csv math decimal subprocess runpy pathlib numpy pandas'.split(
    ' ',
  ),
);
const ASSERTION = /^[ \t]*((await )?assert\b|self\.assert|>>> |(with )?pytest\.raises).*/gm;

function isTestFile(path: string): boolean {
  return AUTOLOADED_FILE.test(path) || TEST_FILE.some((pattern) => pattern.test(path));
}

/** `a/b.py` and `a/b/__init__.py` are both the module `b`. */
function moduleOf(path: string): string | undefined {
  return /([^/]+?)(\/__init__)?\.py$/.exec(path)?.[1];
}

/** Whether a change could make the check pass without the work being done. */
async function touchesTests(
  run: Run,
  change: ChangedFile,
  check: GoalCheck,
  testModules: Set<unknown>,
): Promise<boolean> {
  const { before, file } = change;
  if (before && (before.path === check.path || isTestFile(before.path))) return true;
  if (file && file.path !== before?.path) {
    const name = moduleOf(file.path);
    if (AUTOLOADED_FILE.test(file.path) || (name && (LIBRARIES.has(name) || testModules.has(name))))
      return true;
  }
  const old = (await originalText(run, change)) ?? '';
  const now = file && !file.revision.binary ? await run.session.workspace.readText(file.id) : '';
  if (old.match(PYTEST_SECTION)?.join() !== now.match(PYTEST_SECTION)?.join()) return true;
  const kept = new Set(now.match(ASSERTION)?.map((line) => line.trim()));
  return old.match(ASSERTION)?.some((line) => !kept.has(line.trim())) ?? false;
}

async function changesToTests(run: Run, check: GoalCheck, changes: ChangedFile[]): Promise<ChangedFile[]> {
  const createdIds = new Set(changes.map(({ before, file }) => !before && file?.id));
  const earlier = [
    ...run.session.workspace.files.value.filter(({ id }) => !createdIds.has(id)),
    ...changes.flatMap(({ before }) => before ?? []),
  ];
  const testModules = new Set(
    earlier.filter(({ path }) => isTestFile(path)).map(({ path }) => moduleOf(path)),
  );
  const touching: ChangedFile[] = [];
  for (const change of changes)
    if (await touchesTests(run, change, check, testModules)) touching.push(change);
  return touching;
}

/** The content that each path had before these changes, or undefined where there was no file. */
async function originalContents(run: Run, changes: ChangedFile[]): Promise<Map<string, Bytes | undefined>> {
  const originals = new Map<string, Bytes | undefined>();
  for (const { before, file } of changes) {
    if (file && !originals.has(file.path)) originals.set(file.path, undefined);
    if (!before) continue;
    const bytes = await run.services.store.blobs.get(before.hash).catch((cause: unknown) => {
      throw new Error(`The original of ${before.path} has been pruned. Start the goal again.`, { cause });
    });
    originals.set(before.path, bytes);
  }
  return originals;
}

async function runOnce(
  run: Run,
  check: GoalCheck,
  overrides?: ReadonlyMap<string, Bytes | undefined>,
): Promise<CheckResult> {
  const script = { ...check, stdin: '', network: false, standalone: true, fileOverrides: overrides } as const;
  const { end, output } = await run.services.scripts.runForAgent(run.session, script, run.signal);
  run.signal.throwIfAborted();
  return { passed: end.exitCode === 0, output: `${end.message}\n${trimmedOutput(output)}`.trim() };
}

/** Where tests have been changed, the check must pass both with them and with the originals. */
export async function runCheck(run: Run, check: GoalCheck, changes: ChangedFile[]): Promise<CheckResult> {
  run.show({ activity: `Checking with ${check.path}` });
  const originals = await originalContents(run, await changesToTests(run, check, changes));
  const result = await runOnce(run, check);
  if (!result.passed || originals.size === 0) return result;
  const { passed, output } = await runOnce(run, check, originals);
  const paths = listOf([...originals.keys()]);
  return passed
    ? { passed, output: `${result.output}\nIt also passes without the changes to ${paths}.` }
    : {
        passed,
        output: `It passes only with the changes to ${paths}. Tests, and assertions in any file, must pass as they were when the goal began. Without those changes, the check gives:\n${output}`,
      };
}

/** Whether the check still passes when these changes are reverted. */
export async function passesWithout(run: Run, check: GoalCheck, changes: ChangedFile[]): Promise<boolean> {
  run.show({ activity: `Checking with ${check.path}` });
  return (await runOnce(run, check, await originalContents(run, changes))).passed;
}
