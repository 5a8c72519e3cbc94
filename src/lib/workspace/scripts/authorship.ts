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

type Contents = Pick<Snapshot, 'workspace' | 'files' | 'tree'>;

const COMPILED = /\.(pyc|so|whl)$/i;

/** Python cannot start `node`, and Bash does so only by that name. */
const WITHOUT_NODE: ScriptLanguage[] = ['python', 'bash'];

/**
 * Identifies the text that the user did not type here, in all the code that a run of this script could load. It is
 * empty when all of that code is the user's own. A consent to use the network holds while it stays the same.
 *
 * Every script in a language that the run can reach counts, even if this one does not name it: a library imports `random.py` from here
 * before its own, and `for f in *.sh` names no file.
 */
export async function foreignRevisions(snapshot: Contents, script: WorkspaceFile): Promise<string> {
  const { workspace } = snapshot;
  const languages = (await reachesNode(snapshot, script)) ? SCRIPT_LANGUAGE_IDS : WITHOUT_NODE;
  const involved = new Set([script, ...snapshot.files.filter((file) => isCode(snapshot, file, languages))]);
  const launched = new Set(
    (await sourcesOf(snapshot, [...involved]))
      .flatMap((source) => source.split('\n'))
      .filter((line) => languages.some((language) => SCRIPT_LANGUAGES[language].runsOtherFiles.test(line)))
      .flatMap(wordsOf),
  );
  for (const file of snapshot.files) {
    if (wordsOf(baseName(file.path)).every((word) => launched.has(word))) involved.add(file);
  }
  return [...involved]
    .flatMap(({ id }) => untrustedTextIds(workspace, id))
    .sort()
    .join();
}

/** The version that a consent to a script is given for. */
export async function consentVersion(contents: Contents, script: WorkspaceFile): Promise<string> {
  return sha256(encodeText(await foreignRevisions(contents, script)));
}

async function reachesNode(contents: Contents, script: WorkspaceFile): Promise<boolean> {
  const language = scriptLanguageOf(script);
  if (language !== 'bash') return language !== 'python';
  const shellScripts = contents.files.filter((file) => isCode(contents, file, ['bash']));
  const sources = await sourcesOf(contents, shellScripts);
  // A file of any kind that the shell reads in could name `node` too.
  return sources.some(
    (source) =>
      /\bnode\b/.test(source) || SCRIPT_LANGUAGES.bash.runsOtherFiles.test(source.replace(/^#!.*/, '')),
  );
}

function sourcesOf({ tree }: Contents, files: WorkspaceFile[]): Promise<string[]> {
  const texts = files.filter(({ path }) => !COMPILED.test(path));
  return Promise.all(texts.map(({ path }) => scriptText(tree.get(path) ?? new Uint8Array())));
}

/** The extension counts as well as the chosen language, since Python imports a file by its name. */
function isCode({ tree }: Contents, file: WorkspaceFile, languages: ScriptLanguage[]): boolean {
  const { path } = file;
  const start = String.fromCharCode(...(tree.get(path)?.subarray(0, 2) ?? []));
  const kinds = [scriptLanguageOf(file), scriptLanguageOf({ path })];
  return languages.some((language) => kinds.includes(language)) || COMPILED.test(path) || start === '#!';
}

function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}_]+/gu) ?? [];
}
