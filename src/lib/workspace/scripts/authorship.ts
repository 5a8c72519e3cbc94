import { sha256 } from '$lib/base/ids';
import { encodeText } from '$lib/base/text';
import type { WorkspaceFile } from '$lib/domain/files';
import { baseName } from '$lib/domain/paths';
import {
  SCRIPT_LANGUAGE_IDS,
  SCRIPT_LANGUAGES,
  scriptLanguageOf,
  type ScriptLanguage,
} from '$lib/sandbox/languages';
import { untrustedTextIds } from '../files/untrusted-text';
import { scriptText } from './script-text';
import type { Snapshot } from './snapshot';
import { inBatches } from './sources';

interface Candidate {
  path: string;
  language?: string;
  /** Identifies the text in it that the user did not type. */
  foreign: string[];
  /** It is still on a repository's host, so its first line cannot be looked at. */
  absent?: boolean;
}

const COMPILED = /\.(pyc|so|whl)$/i;

/** Python cannot start `node`, and Bash does so only by that name. */
const WITHOUT_NODE: ScriptLanguage[] = ['python', 'bash'];

/**
 * Identifies the text that the user did not type here, in all the code that a run of this script could load. It is
 * empty when all of that code is the user's own. A consent to use the network holds while it stays the same.
 *
 * Every script in a language that the run can reach counts, even if this one does not name it: a library imports `random.py` from here
 * before its own, and `for f in *.sh` names no file.
 *
 * It notes the authors at once, as they are when the run begins. The function that it gives reads every file, so a run
 * calls it only when it first uses the network.
 */
export function noteAuthorship(snapshot: Snapshot, script: WorkspaceFile): () => Promise<string> {
  const { workspace, files, sources } = snapshot;
  const candidates: Candidate[] = [
    ...files.map((file) => ({ ...file, foreign: untrustedTextIds(workspace, file.id) })),
    ...sources.flatMap(({ file, key, absent }) =>
      absent ? { path: file.path, foreign: [key], absent: true } : [],
    ),
  ];
  let found: Promise<string> | undefined;
  return () => (found ??= foreignIn(snapshot, candidates, script));
}

/** The version that a consent to a script is given for, from what `noteAuthorship` found. */
export function consentVersion(foreign: string): Promise<string> {
  return sha256(encodeText(foreign));
}

async function foreignIn(snapshot: Snapshot, files: Candidate[], script: WorkspaceFile): Promise<string> {
  if (files.every(({ foreign }) => foreign.length === 0)) return '';
  const texts = await readCode(snapshot);
  const mayHaveShebang = ({ path, absent }: Candidate): boolean | undefined =>
    absent ? !baseName(path).includes('.') : texts.get(path)?.startsWith('#!');
  const codeIn = (languages: ScriptLanguage[]): Candidate[] =>
    files.filter((file) => isNamedAsCode(file, languages) || mayHaveShebang(file));
  const textsOf = (code: Candidate[]): string[] => code.flatMap(({ path }) => texts.get(path) ?? []);

  const language = scriptLanguageOf(script);
  const reachesNode =
    language === 'bash' ? textsOf(codeIn(['bash'])).some(mayStartNode) : language !== 'python';
  const languages = reachesNode ? SCRIPT_LANGUAGE_IDS : WITHOUT_NODE;
  const involved = new Set([...files.filter(({ path }) => path === script.path), ...codeIn(languages)]);
  const launched = new Set(
    textsOf([...involved])
      .flatMap((source) => source.split('\n'))
      .filter((line) => languages.some((each) => SCRIPT_LANGUAGES[each].runsOtherFiles.test(line)))
      .flatMap(wordsOf),
  );
  for (const file of files) {
    if (wordsOf(baseName(file.path)).every((word) => launched.has(word))) involved.add(file);
  }
  return [...involved]
    .flatMap(({ foreign }) => foreign)
    .sort()
    .join();
}

/** A file of any kind that the shell reads in could name `node` too. */
function mayStartNode(source: string): boolean {
  return /\bnode\b/.test(source) || SCRIPT_LANGUAGES.bash.runsOtherFiles.test(source.replace(/^#!.*/, ''));
}

/** The text of each file that is a script by its name or by its first line. */
async function readCode(snapshot: Snapshot): Promise<Map<string, string>> {
  const named = new Set(
    snapshot.files.filter((file) => isNamedAsCode(file, SCRIPT_LANGUAGE_IDS)).map(({ path }) => path),
  );
  const texts = new Map<string, string>();
  const readable = snapshot.sources.filter(({ file, absent }) => !absent && !COMPILED.test(file.path));
  for (const batch of inBatches(readable)) {
    const reads = batch.map(async ({ file: { path } }) => {
      const bytes = await snapshot.read(path);
      if (named.has(path) || String.fromCharCode(...bytes.subarray(0, 2)) === '#!')
        texts.set(path, await scriptText(bytes));
    });
    await Promise.all(reads);
  }
  return texts;
}

/** The extension counts as well as the chosen language, since Python imports a file by its name. */
function isNamedAsCode(file: Omit<Candidate, 'foreign'>, languages: ScriptLanguage[]): boolean {
  const kinds = [scriptLanguageOf(file), scriptLanguageOf({ path: file.path })];
  return languages.some((language) => kinds.includes(language)) || COMPILED.test(file.path);
}

function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}_]+/gu) ?? [];
}
