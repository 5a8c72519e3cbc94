/** The changes as the Commit dialog offers them, with the reasons to leave some out. */
import { splitLines } from '$lib/base/text';
import { MODES, type BaseFile } from '$lib/domain/checkout';
import { isEditable } from '$lib/domain/files';
import { baseName } from '$lib/domain/paths';
import type { Redactor } from '$lib/domain/secrets/redaction';
import { blobId } from '$lib/git-hosts/object-id';
import { readRedactor } from '$lib/store/device/secrets';
import { absentFiles, changesOf, type ChangedFile } from '$lib/workspace/checkout/changes';
import type { WorkingTree } from '$lib/workspace/checkout/checkout';
import { describeByproduct, ignoreRulesOf } from '$lib/workspace/checkout/ignored';
import { likelySecret, secretInText } from '$lib/workspace/folder/likely-secrets';
import { KEY_FILE } from '$lib/workspace/folder/scan';
import { undoneWorkIn } from './update/undone-work';

const FILES_AT_ONCE = 8;
const SECRET_DOTFILE = /^\.(env\..+|envrc|netrc|pypirc|pgpass|htpasswd|git-credentials)$/i;

/** It names its contents by hash, so it stays as it was shown whatever happens to the file. */
export interface Candidate extends ChangedFile {
  /** Why it starts unticked. */
  doubt?: string;
  /** Why it cannot be committed. */
  obstacle?: string;
  /** Its content is kept from the model that drafts the message. */
  holdsSecret?: boolean;
}

/** Typing counts once it is a revision, so call `checkpoint` first. */
export async function candidatesOf(tree: WorkingTree): Promise<Candidate[]> {
  const { store, table } = tree.volume;
  const [changes, absent, { byId }] = [changesOf(tree), absentFiles(tree), table.index.value];
  const [isIgnored, stored] = await Promise.all([ignoreRulesOf(tree), readRedactor(store)]);
  const undoneWork = undoneWorkIn(tree.checkout, store.blobs);
  const judge = async (change: ChangedFile): Promise<Candidate> => {
    const { path, before, after } = change;
    const file = !before && after && byId.get(after.id);
    const secret = await secretIn(tree, change, stored);
    const aside = file
      ? (describeByproduct(file) ?? (isIgnored(path) ? 'Named in .gitignore' : undefined))
      : undefined;
    return {
      ...change,
      doubt: secret ?? (await undoneWork(change)) ?? aside ?? replacesUnseen(change),
      obstacle: obstacleInPath(change, absent) ?? (await obstacleInContent(tree, change)),
      holdsSecret: secret !== undefined,
    };
  };
  const candidates: Candidate[] = [];
  for (let at = 0; at < changes.length; at += FILES_AT_ONCE)
    candidates.push(...(await Promise.all(changes.slice(at, at + FILES_AT_ONCE).map(judge))));
  return candidates;
}

/** Only what is new counts, since the rest is in the repository already. */
async function secretIn(
  { volume }: WorkingTree,
  { path, before, after }: ChangedFile,
  stored: Redactor,
): Promise<string | undefined> {
  if (!after) return undefined;
  const { blobs } = volume.store;
  if (!before && isKeyFile(baseName(path))) return 'Named like a file of secrets';
  const inWhole =
    before && isEditable(after)
      ? undefined
      : await likelySecret(path, new Blob([await blobs.get(after.hash)]), stored);
  if (inWhole || !isEditable(after)) return inWhole;
  const known = new Set(before?.hash && splitLines(await blobs.text(before.hash)).map((line) => line.trim()));
  const added = splitLines(await blobs.text(after.hash)).filter((line) => !known.has(line.trim()));
  return secretInText(path, added.join(''), stored);
}

function isKeyFile(name: string): boolean {
  return (KEY_FILE.test(name) || SECRET_DOTFILE.test(name)) && !/example|sample|template|\.pub$/i.test(name);
}

function replacesUnseen({ before }: ChangedFile): string | undefined {
  if (!before?.absence) return undefined;
  return before.mode === MODES.link
    ? 'Replaces a link with a file'
    : 'Replaces a file that was never downloaded';
}

/** A workspace refuses such paths, but an update may bring a link or a submodule to where files already are. */
function obstacleInPath({ path, before }: ChangedFile, absent: BaseFile[]): string | undefined {
  if (before) return before.mode === MODES.submodule ? 'It would replace a submodule' : undefined;
  if (/(^|\/)\.git(\/|$)/i.test(path)) return 'Git allows nothing named .git';
  const other = absent.find((file) => areNested(path, file.path));
  if (!other) return undefined;
  return other.mode === MODES.submodule && path.startsWith(other.path)
    ? `It is in the submodule ${other.path}, which is another repository`
    : `The repository has ${other.path}, which is in its way`;
}

async function obstacleInContent(
  { volume }: WorkingTree,
  { path, before }: ChangedFile,
): Promise<string | undefined> {
  const { store, table } = volume;
  const id = table.index.value.byPath.get(path)?.id;
  if (table.proposals.value.some(({ file, source }) => file === id && source === 'branch'))
    return 'The branch changed the same lines. Open the file and review its version first';
  if (before?.hash && (await blobId(await store.blobs.get(before.hash))) !== before.sha)
    return 'Its original here differs from the repository’s, as when a backup has left out a key. Open the repository again to change it';
  return undefined;
}

function areNested(a: string, b: string): boolean {
  return a.startsWith(`${b}/`) || b.startsWith(`${a}/`);
}

/** A file cannot take the place of a folder, or a folder that of a file, unless the deletion is in the same commit. */
export function faultInChoice(all: Candidate[], chosen: Candidate[]): string | undefined {
  const ticked = new Set(chosen);
  const staying = all.filter((each) => !each.after && !ticked.has(each));
  for (const { path, before } of chosen) {
    const other = before ? undefined : staying.find((each) => areNested(path, each.path));
    if (other) return `${path} takes the place of ${other.path}, so tick both or neither.`;
  }
  return undefined;
}
