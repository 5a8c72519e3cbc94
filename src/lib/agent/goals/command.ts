import type { GoalCheck, GoalSpec } from '$lib/domain/goals';
import { scriptText } from '$lib/workspace/scripts/source';
import { scriptLanguageOf } from '$lib/workspace/scripts/language';
import type { Workspace } from '$lib/workspace/workspace';

export const DEFAULT_ROUNDS = 10;
const MAX_ROUNDS = 100;
const MAX_CHECK_BYTES = 200_000;

/** Phones turn two hyphens into a dash, and straight quotes into curly ones. */
const OPTION = /(?<=^|\s)(?:--|[—–])(max|check)(?:(?:=|\s+)(?:["“']([^"”']*)["”']|(\S+))|$)\s*/gi;

/** Reads what follows `/goal`. Throws if it cannot be run. */
export async function parseGoal(argument: string, workspace: Workspace): Promise<GoalSpec> {
  const options = new Map<string, string>();
  for (const [, name = '', quoted, bare] of argument.matchAll(OPTION))
    options.set(name.toLowerCase(), quoted ?? bare ?? '');
  const objective = argument.replace(OPTION, '').trim();
  const maxRounds = Number(options.get('max') ?? DEFAULT_ROUNDS);
  const path = options.get('check');
  if (!Number.isInteger(maxRounds) || maxRounds < 1 || maxRounds > MAX_ROUNDS)
    throw new Error(`--max takes a number of rounds from 1 to ${MAX_ROUNDS}.`);
  if (!objective) throw new Error('Give an objective, as in: /goal Make the tests pass --max 5');
  return { objective, maxRounds, check: path === undefined ? undefined : await readCheck(path, workspace) };
}

async function readCheck(path: string, workspace: Workspace): Promise<GoalCheck> {
  if (!path) throw new Error('--check takes the path of a Python or Bash file.');
  const file = workspace.find(path) ?? workspace.find(path.replace(/^@/, ''));
  if (!file) throw new Error(`There is no file ${path} to check with.`);
  const language = scriptLanguageOf(file);
  if (!language) throw new Error(`${file.path} cannot be the check. Only Python and Bash files can be run.`);
  const bytes = await workspace.read(file.id);
  if (bytes.length > MAX_CHECK_BYTES)
    throw new Error(`A check can have at most ${MAX_CHECK_BYTES / 1000} kB.`);
  const code = scriptText(bytes);
  if (!code.trim()) throw new Error(`${file.path} is empty, so it would always pass.`);
  return { path: file.path, language, code };
}
