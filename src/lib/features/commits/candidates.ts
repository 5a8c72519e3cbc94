/** The changes as the Commit dialog offers them, with the reasons to leave some out. */
import type { Bytes } from '$lib/base/bytes';
import { splitLines } from '$lib/base/text';
import { MODES, type BaseFile } from '$lib/domain/checkout';
import { isEditable } from '$lib/domain/files';
import { baseName, foldersOf } from '$lib/domain/paths';
import { REMOVED, type Redactor } from '$lib/domain/secrets/redaction';
import { blobId } from '$lib/git-hosts/object-id';
import { readRedactor } from '$lib/store/device/secrets';
import type { FileTable } from '$lib/store/documents/file-table';
import { Prunings, shortHash } from '$lib/store/documents/prunings';
import { changesOf, type ChangedFile } from '$lib/workspace/checkout/changes';
import type { WorkingTree } from '$lib/workspace/checkout/checkout';
import { describeByproduct, ignoreRulesOf } from '$lib/workspace/checkout/ignored';
import { absenceAt } from '$lib/workspace/files/absent-paths';
import { likelySecretIn, secretInText } from '$lib/workspace/folder/likely-secrets';
import { KEY_FILE } from '$lib/workspace/folder/scan';
import { lfsObstacles } from './lfs/held-back';
import { mapFiles } from './map-files';
import { undoneWorkIn } from './update/undone-work';

const SECRET_DOTFILE = /^\.(env\..+|envrc|netrc|pypirc|pgpass|htpasswd|git-credentials)$/i;

/** It names its contents by hash, so it stays as it was shown whatever happens to the file. */
export interface Candidate extends ChangedFile {
  before?: BaseFile & { pruned?: boolean };
  /** Why it starts unticked. */
  doubt?: string;
  /** Why it cannot be committed. */
  obstacle?: string;
  /** Its content is kept from the model that drafts the message. */
  holdsSecret?: boolean;
}

/** A side is missing if there is no such file, or if this device lacks its content, as after a pruning. */
interface Contents {
  original?: Bytes;
  present?: Bytes;
}

/** Typing counts once it is a revision, so call `checkpoint` first. */
export async function candidatesOf(tree: WorkingTree): Promise<Candidate[]> {
  const { store, table } = tree.volume;
  const [changes, { byId }] = [changesOf(tree), table.index.value];
  const [isIgnored, stored] = await Promise.all([ignoreRulesOf(tree), readRedactor(store)]);
  const inLfs = await lfsObstacles(tree, changes);
  const undoneWork = undoneWorkIn(tree.checkout, store.blobs);
  const pruned = new Prunings(table.doc).listed;
  const read = async (hash?: string): Promise<Bytes | undefined> =>
    hash ? store.blobs.get(hash).catch(() => undefined) : undefined;

  const judge = async (change: ChangedFile): Promise<Candidate> => {
    const { path, before, after } = change;
    const [original, present] = await Promise.all([read(after && before?.hash), read(after?.hash)]);
    const secret = secretIn(change, { original, present }, stored);
    const file = !before && after && byId.get(after.id);
    const aside = file
      ? (describeByproduct(file) ?? (isIgnored(path) ? 'Ignored by .gitignore' : undefined))
      : undefined;
    return {
      ...change,
      before: before && { ...before, pruned: pruned.has(shortHash(before.hash ?? '')) },
      doubt: secret ?? (await undoneWork(change)) ?? aside ?? replacesUnseen(change),
      obstacle:
        obstacleInPath(table, change) ??
        awaitedReview(table, change) ??
        (await obstacleInContent(change, { original, present })) ??
        inLfs.get(path),
      holdsSecret: secret !== undefined,
    };
  };
  return mapFiles(changes, judge);
}

/** Only what is new counts, since the rest is in the repository already. */
function secretIn(
  { path, before, after }: ChangedFile,
  { original, present }: Contents,
  stored: Redactor,
): string | undefined {
  if (!after || !present) return undefined;
  if (!before && isKeyFile(baseName(path))) return 'Named like a file of secrets';
  const inWhole = before && isEditable(after) ? undefined : likelySecretIn(path, present, stored);
  if (inWhole || !isEditable(after)) return inWhole;
  const known = new Set(splitLines(textOf(original)).map((line) => line.trim()));
  const added = splitLines(textOf(present)).filter((line) => !known.has(line.trim()));
  return secretInText(path, added.join(''), stored);
}

function textOf(content: Bytes | undefined): string {
  return new TextDecoder().decode(content);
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
function obstacleInPath(table: FileTable, { path, before }: ChangedFile): string | undefined {
  if (before?.mode === MODES.submodule) return 'It would replace a submodule';
  if (before?.absence === 'lfs') return 'It would replace a file that is kept in Git LFS';
  if (before) return undefined;
  if (/(^|\/)\.git(\/|$)/i.test(path)) return 'Git allows nothing named .git';
  if (absenceAt(table, path) === 'folder') return 'The repository has a folder of this name';
  const other = foldersOf(path).find((folder) => (absenceAt(table, folder) ?? 'folder') !== 'folder');
  if (!other) return undefined;
  return absenceAt(table, other) === 'submodule'
    ? `It is in the submodule ${other}, which is another repository`
    : `The repository has ${other}, which is in its way`;
}

function awaitedReview({ proposals }: FileTable, { after }: ChangedFile): string | undefined {
  return proposals.value.some(({ file, source }) => file === after?.id && source === 'branch')
    ? 'The branch changed the same lines. Open the file and review its version first'
    : undefined;
}

async function obstacleInContent(
  { before, after }: ChangedFile,
  { original, present }: Contents,
): Promise<string | undefined> {
  if (!after) return undefined;
  if (!present) return 'Its content is not on this device. It may not have synced yet';
  if (!before?.hash) return undefined;
  const lostKey = original ? (await blobId(original)) !== before.sha : textOf(present).includes(REMOVED);
  return lostKey
    ? 'Its original here differs from the repository’s, as when a backup has left out a key. Open the repository again to change it'
    : undefined;
}

/** A file cannot take the place of a folder, or a folder that of a file, unless the deletion is in the same commit. */
export function faultInChoice(all: Candidate[], chosen: Candidate[]): string | undefined {
  const ticked = new Set(chosen);
  const staying = new Set(all.flatMap((each) => (each.after || ticked.has(each) ? [] : each.path)));
  const inFolder = new Map([...staying].flatMap((path) => foldersOf(path).map((folder) => [folder, path])));
  for (const { path } of chosen) {
    const other = inFolder.get(path) ?? foldersOf(path).find((folder) => staying.has(folder));
    if (other) return `${path} takes the place of ${other}, so tick both or neither.`;
  }
  return undefined;
}
