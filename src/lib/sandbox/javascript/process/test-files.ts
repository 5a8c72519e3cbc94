/* `node --test`. As in Node, each file has a process of its own. Each hands the results so far to the next. */
import { path } from '../builtins/path';
import { lifecycle, process } from '../builtins/process';
import { printSummary, report, results } from '../builtins/test/report';
import { harness } from '../builtins/test/test';
import { Loader } from '../modules/loader';
import { readText } from '../modules/resolve';
import type { Launch } from '../protocol';
import { waitFor } from '../system/event-loop';
import { write } from '../system/parent';
import { fetchFiles } from '../system/stored-files';
import { volume } from '../system/volume';

const SCRIPT = /\.[cm]?[jt]s$/;
/** The names that Node takes for tests. */
const TEST_FILE = /(^|\/)test\/|(^|\/)test(-[^/]+)?\.\w+$|[._-]test\.\w+$/;

function filesIn(folder: string): string[] {
  return [...volume.walk('', volume.get(folder))]
    .filter(({ path: part, entry }) => entry.content && SCRIPT.test(part) && !part.includes('/node_modules/'))
    .map(({ path: part }) => path.join(folder, part))
    .sort();
}

/** Each argument is a file, a folder or a pattern with `*` and `**`. */
function find(argument: string): string[] {
  const target = path.resolve(argument);
  const entry = volume.find(target);
  if (entry?.content) return [target];
  if (entry) return filesIn(target).filter((file) => TEST_FILE.test(path.relative('.', file)));
  const wildcards: Record<string, string> = { '**/': '(.*/)?', '*': '[^/]*' };
  const pattern = new RegExp(
    `^${target.replace(/\*\*\/|[^\w/]/g, (sign) => wildcards[sign] ?? `\\${sign}`)}$`,
  );
  return filesIn('/').filter((file) => pattern.test(file));
}

function findAll(args: string[]): string[] {
  const missing = args.find((argument) => find(argument).length === 0);
  if (missing) {
    write('stderr', `Could not find '${missing}'\n`);
    process.exit(1);
  }
  return [...new Set((args.length > 0 ? args : ['.']).flatMap(find))];
}

export async function runNextTestFile({ args, tests }: Launch): Promise<void> {
  const [file, ...files] = tests?.files ?? findAll(args);
  if (!file) return printSummary();
  Object.assign(results, tests?.results);
  harness.isManaged = true;
  const name = path.relative('.', file);
  const failedBefore = results.failures.length;
  const errors: unknown[] = [];
  let hasTests = false;

  const { onExit } = lifecycle;
  lifecycle.onExit = (exitCode) => {
    // Tests that never ran must not pass for success.
    if (harness.isRunning()) errors.push(new Error('The process exited before its tests ended.'));
    else if (exitCode !== 0 && results.failures.length === failedBefore)
      errors.push(new Error(`The process exited with status ${exitCode}.`));
    const failed = errors.length > 0;
    if (failed || !hasTests)
      report({ name, depth: 0, isSuite: false, ms: performance.now(), errors, failed });
    if (files.length > 0) return onExit(0, { files, results });
    printSummary();
    onExit(results.failures.length > 0 ? 1 : 0);
  };

  lifecycle.catcher = (error) => errors.push(error);
  process.argv.push(file);
  await waitFor(fetchFiles([file]));
  const loader = new Loader({ path: file, code: readText(file) ?? '', inline: false, typescript: false });
  await waitFor(loader.prepare(file))
    .then(() => loader.runMain())
    .catch(lifecycle.catcher);
  await new Promise<void>((resolve) => lifecycle.onIdle.push(resolve));
  hasTests = await harness.finishFile();
}
