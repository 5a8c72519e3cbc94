import { listScriptLanguages, scriptLanguageOf } from '$lib/sandbox/languages';
import type { Workspace } from '$lib/workspace/files/workspace';
import { scriptText } from '$lib/workspace/scripts/script-text';
import type { GoalCheck, GoalSpec } from './model';

const DEFAULT_ROUNDS = 10;
const MAX_ROUNDS = 100;
const MAX_CHECK_BYTES = 200_000;
const BACKTICKS_HINT = 'If it is part of the objective, put it in `backticks`.';

/**
 * Matches an option with its value, or a code span so that options inside it are skipped. Dashes and curly quotes are
 * accepted, because phones put them in place of two hyphens and straight quotes.
 */
const OPTION =
  /```[^]*?```|`[^`\n]*`|(?<=^|\s)(?:--|[—–])(max|check)(?:(=|\s+)(?:["“']([^"”']*)["”']|(\S+))|$)\s*/gi;
/** These two recognise an option that is only being mentioned, as in "add a --check flag". */
const ARTICLE = /(?<!\S)(?:a|an|the)\s+$/i;
const NOUN = /^(?:flag|option|switch|argument|parameter|mode)s?\W*$/i;

interface GoalCommand {
  objective: string;
  maxRounds?: number;
  check?: string;
}

/** Splits what follows `/goal` into the objective and its options. Throws if it makes no sense. */
export function splitCommand(argument: string, isFile: (path: string) => boolean = () => false): GoalCommand {
  const text = argument.trim();
  const options = new Map<string, string>();
  let objective = '';
  let at = 0;
  for (const { 0: whole, 1: given, 2: separator, 3: quoted, 4: bare, index } of text.matchAll(OPTION)) {
    if (!given) continue;
    const [name, value, end] = [given.toLowerCase(), quoted ?? bare ?? '', index + whole.length];
    const isValid = name === 'max' ? /^-?\d/.test(value) : isFile(value) || /\.(?:py|sh)$/i.test(value);
    // An option with an invalid value is kept as text inside a sentence. Elsewhere it is likely a typo, and is refused.
    const inSentence =
      (index > 0 && end < text.length) || NOUN.test(value) || ARTICLE.test(text.slice(0, index).slice(-10));
    if (!isValid && separator !== '=' && inSentence) continue;
    options.set(name, value);
    objective += text.slice(at, index);
    at = end;
  }
  objective = (objective + text.slice(at)).trim();
  const maxRounds = options.has('max') ? Number(options.get('max')) : undefined;
  if (maxRounds !== undefined && (!Number.isInteger(maxRounds) || maxRounds < 1 || maxRounds > MAX_ROUNDS))
    throw new Error(`--max takes a number of rounds from 1 to ${MAX_ROUNDS}. ${BACKTICKS_HINT}`);
  if (!objective) throw new Error('Give an objective, as in: /goal Make the tests pass --max 5');
  return { objective, maxRounds, check: options.get('check') };
}

/** Reads what follows `/goal`, and takes the options that it lacks from `earlier`. Throws if it cannot be run. */
export async function parseGoal(
  argument: string,
  workspace: Workspace,
  earlier?: GoalSpec,
): Promise<GoalSpec> {
  const isFile = (name: string): boolean => workspace.files.value.some(({ path }) => path === name);
  const { objective, maxRounds, check } = splitCommand(argument, isFile);
  return {
    objective,
    maxRounds: maxRounds ?? earlier?.maxRounds ?? DEFAULT_ROUNDS,
    check: check === undefined ? earlier?.check : await readCheck(check, workspace),
  };
}

/** What the user would type to set this goal. */
export function commandFor({ objective, maxRounds, check }: GoalSpec): string {
  const options = [maxRounds !== DEFAULT_ROUNDS && `--max ${maxRounds}`, check && `--check "${check.path}"`];
  return ['/goal', objective, ...options].filter(Boolean).join(' ');
}

async function readCheck(path: string, workspace: Workspace): Promise<GoalCheck> {
  if (!path)
    throw new Error(`--check takes the path of a ${listScriptLanguages('or')} file. ${BACKTICKS_HINT}`);
  const file = workspace.find(path) ?? workspace.find(path.replace(/^@/, ''));
  if (!file) throw new Error(`There is no file ${path} to check with. ${BACKTICKS_HINT}`);
  const language = scriptLanguageOf(file);
  if (!language)
    throw new Error(`${file.path} cannot be the check. Only ${listScriptLanguages('and')} files can be run.`);
  const bytes = await workspace.read(file.id);
  if (bytes.length > MAX_CHECK_BYTES)
    throw new Error(`A check can have at most ${MAX_CHECK_BYTES / 1000} kB.`);
  const code = await scriptText(bytes);
  if (!code.trim()) throw new Error(`${file.path} is empty, so it would always pass.`);
  return { path: file.path, language, code };
}
