/** A by-product is a file that the work left behind but the objective does not need, such as a chart or an archive. */
import type { Run } from '$lib/agent/run';
import { listOf } from '$lib/agent/shorten';
import { baseName, extensionOf } from '$lib/domain/paths';
import { passesWithout } from './check';
import type { RoundResults } from './evidence';
import { readNeeded } from './verdict';

const NEEDED_PROMPT =
  'You judge whether an objective needs some files that nobody could read. They are needed if it asks for any of them, ' +
  'or for anything that one of them may hold. They are not needed if it would be met just as well without them. ' +
  'Reply with one JSON object and nothing else: {"needed": <true or false>}';
/** The limit keeps the list short enough for one request to the judge. */
const MAX_BY_PRODUCTS = 50;

/**
 * Whether a verdict stands without the files at these paths: the objective names neither them nor their format,
 * the check passes without them, and the judge says that they are not needed.
 */
export async function areByProducts(
  run: Run,
  { goal: { objective, check }, changes }: RoundResults,
  paths: string[],
  askJudge: (question: { system: string; text: string }) => Promise<string>,
): Promise<boolean> {
  const unread = changes.filter(({ file }) => file && paths.includes(file.path));
  if (unread.length < paths.length || paths.length > MAX_BY_PRODUCTS) return false;
  if (paths.some((path) => mentionsFile(objective, path))) return false;
  if (check && !(await passesWithout(run, check, unread))) return false;
  const read = changes.flatMap(({ file }) => (file && !paths.includes(file.path) ? file.path : []));
  const text = JSON.stringify({ objective, files_that_were_read: listOf(read), unreadable_files: paths });
  return readNeeded(await askJudge({ system: NEEDED_PROMPT, text })) === false;
}

function mentionsFile(objective: string, path: string): boolean {
  const text = objective.toLowerCase();
  // An extension does not count as a word: "data.csv" in the objective does not ask for every CSV file.
  const words: string[] = text.match(/(?<!\w|\w\.)\w+/g) ?? [];
  return (
    text.includes(baseName(path).toLowerCase()) || words.includes(extensionOf(path).slice(1).toLowerCase())
  );
}
