/* `node --test`. The files run one after another in this process, each with its own copy of the modules that it loads. */
import { path } from '../builtins/path';
import { lifecycle, process } from '../builtins/process';
import { printSummary, report } from '../builtins/test/report';
import { harness } from '../builtins/test/test';
import { Loader } from '../modules/loader';
import { readText } from '../modules/resolve';
import { waitFor } from '../system/event-loop';
import { write } from '../system/parent';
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

async function runFile(file: string): Promise<void> {
  const start = performance.now();
  const errors: unknown[] = [];
  lifecycle.catcher = (error) => errors.push(error);
  const loader = new Loader({ path: file, code: readText(file) ?? '', inline: false, typescript: false });
  await waitFor(loader.prepare(file))
    .then(() => loader.runMain())
    .catch(lifecycle.catcher);
  await new Promise<void>((resolve) => lifecycle.onIdle.push(resolve));
  const failed = errors.length > 0;
  if ((await harness.finishFile()) && !failed) return;
  report({
    name: path.relative('.', file),
    depth: 0,
    isSuite: false,
    ms: performance.now() - start,
    errors,
    failed,
  });
}

export async function runTestFiles(args: string[]): Promise<void> {
  const missing = args.find((argument) => find(argument).length === 0);
  if (missing) {
    write('stderr', `Could not find '${missing}'\n`);
    process.exit(1);
  }
  harness.isManaged = true;
  let failed = false;
  // A file that ends its process would end the files after it too, which must not pass for success.
  const { exit } = process;
  process.exit = (code) => {
    throw new Error(`process.exit(${code ?? ''}) is not supported under node --test in Easel.`);
  };
  for (const file of new Set((args.length > 0 ? args : ['.']).flatMap(find))) {
    await runFile(file);
    failed ||= Boolean(process.exitCode);
  }
  Object.assign(process, { exit, exitCode: failed ? 1 : 0 });
  printSummary();
}
