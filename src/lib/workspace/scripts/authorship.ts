import { sha256 } from '$lib/base/ids';
import { encodeText } from '$lib/base/text';
import type { WorkspaceFile } from '$lib/domain/files';
import { baseName } from '$lib/domain/paths';
import { SCRIPT_LANGUAGES, scriptLanguageOf } from '$lib/sandbox/languages';
import { untrustedTextIds } from '../files/untrusted-text';
import { scriptText } from './script-text';
import type { Snapshot } from './snapshot';

type Contents = Pick<Snapshot, 'workspace' | 'files' | 'tree'>;

const COMPILED = /\.(pyc|so|whl)$/i;

/** A script can start one in another language, so every language's pattern applies to every script. */
const RUNS_OTHER_FILES = Object.values(SCRIPT_LANGUAGES).map(({ runsOtherFiles }) => runsOtherFiles);

/**
 * Identifies the text that the user did not type here, in all the code that a run of this script could load. It is
 * empty when all of that code is the user's own. A consent to use the network holds while it stays the same.
 *
 * Every script in the workspace counts, even if this one does not name it: a library imports `random.py` from here
 * before its own, and `for f in *.sh` names no file.
 */
export async function foreignRevisions(snapshot: Contents, script: WorkspaceFile): Promise<string> {
  const { workspace } = snapshot;
  const involved = new Set([script, ...snapshot.files.filter((file) => isCode(snapshot, file))]);
  const sources = await Promise.all(
    [...involved]
      .filter(({ path }) => !COMPILED.test(path))
      .map(({ path }) => scriptText(snapshot.tree.get(path) ?? new Uint8Array())),
  );
  const launched = new Set(
    sources
      .flatMap((source) => source.split('\n'))
      .filter((line) => RUNS_OTHER_FILES.some((pattern) => pattern.test(line)))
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

/** The extension counts as well as the chosen language, since Python imports a file by its name. */
function isCode({ tree }: Contents, file: WorkspaceFile): boolean {
  const { path } = file;
  const start = String.fromCharCode(...(tree.get(path)?.subarray(0, 2) ?? []));
  return (
    Boolean(scriptLanguageOf(file) ?? scriptLanguageOf({ path })) || COMPILED.test(path) || start === '#!'
  );
}

function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}_]+/gu) ?? [];
}
