/** Fetches the binary and large files that an opening left on the host. */
import type { Bytes } from '$lib/base/bytes';
import { newId, sha256 } from '$lib/base/ids';
import { encodeText } from '$lib/base/text';
import { headOf, isDownloadable, type BaseFile } from '$lib/domain/checkout';
import { checkFileSize, type WorkspaceFile } from '$lib/domain/files';
import type { HostOptions } from '$lib/git-hosts/host';
import { workspaceDoc } from '$lib/store/documents/document-ids';
import { checkoutIn } from '$lib/store/documents/stored-checkout';
import { knownObjects } from '$lib/store/object-ids';
import { createFiles } from '../../files/add-folder';
import { baseOf, type WorkingTree } from '../checkout';
import { hostFor } from '../host-access';
import { packContent, rememberFiles, storedObject } from '../open/contents';
import { describeAbsence } from './absence';

const LONGEST_UNSEEN_WAIT_MS = 15_000;

/** The content of a file of the base, from this device or else from the host. The workspace stays as it is. */
export async function readBaseFile(
  { checkout, volume: { store } }: WorkingTree,
  file: BaseFile,
  options: HostOptions = {},
): Promise<Bytes> {
  const { path, mode, size, sha, hash } = file;
  if (!hash && !isDownloadable(file)) throw new Error(describeAbsence(file));
  // Pruning a file deletes its base too.
  const content = hash && (await store.blobs.get(hash).catch(() => undefined));
  if (content) return content;
  const { commit } = headOf(checkout);
  if (!sha || !commit || !checkout.remote)
    throw new Error(
      `That version of ${path} is not on this device. It has been pruned, or has not synced yet.`,
    );
  checkFileSize(path, size);
  const stored = await storedObject(store, sha, (await knownObjects(store)).get(sha));
  if (stored) return stored.bytes;
  const host = await hostFor(
    store,
    checkout.remote,
    options.onWait ? options : withoutLongWaits(path, options),
  );
  return host.read(commit.sha, { path, mode, size, sha });
}

/** A caller that does not show a rate limit's wait would seem to hang, so a long one fails with its end. */
function withoutLongWaits(path: string, { signal }: HostOptions): HostOptions {
  const impatience = new AbortController();
  return {
    signal: AbortSignal.any(signal ? [signal, impatience.signal] : [impatience.signal]),
    onWait(until = 0) {
      if (until - Date.now() <= LONGEST_UNSEEN_WAIT_MS) return;
      const time = new Date(until).toLocaleTimeString();
      impatience.abort(
        new Error(`${path} cannot be downloaded before ${time}, because of the host’s rate limit.`),
      );
    },
  };
}

/**
 * Brings an absent file into the workspace, which is no change to the repository. `path` is from the repository's root.
 * It gives the file that is then at the path, and throws the reason if there can be none.
 */
export async function downloadFile(
  tree: WorkingTree,
  path: string,
  signal?: AbortSignal,
  onWait?: HostOptions['onWait'],
): Promise<WorkspaceFile> {
  const { volume, prefix } = tree;
  const { table, store } = volume;
  const present = (): WorkspaceFile | undefined => {
    const file = table.index.value.byPath.get(path);
    return file && { ...file, path: prefix + path };
  };
  const absent = (): BaseFile | undefined => {
    const file = baseOf({ ...tree, checkout: checkoutIn(volume.table) ?? tree.checkout }).get(path);
    return file?.absence && !present() ? file : undefined;
  };

  const file = absent();
  if (file) {
    const content = await packContent(await readBaseFile(tree, file, { signal, onWait }));
    const { sha = '' } = file;
    const { hash } = content.blob;
    // Two tabs or devices that download it at the same time make the same file, and not one each.
    const sharedId = (await sha256(encodeText(`${volume.id} ${sha} ${path}`))).slice(0, 16);
    await volume.queue.run(async () => {
      signal?.throwIfAborted();
      if (absent()?.sha !== sha) return;
      const id = table.records.get(sharedId) ? newId() : sharedId;
      await store.atomically(async () => {
        table.downloads.put({ id: path, sha, hash });
        // It is dated like the other files, so that it does not count as the work of a task or a reply.
        await createFiles(volume, [{ ...content, id, path }], 'import', tree.checkout.history[0].time);
      });
      await rememberFiles(volume, [{ ...file, hash }]);
    });
  }
  const result = present();
  if (!result) throw new Error(`There is no file ${prefix}${path}.`);
  return result;
}

/**
 * As `downloadFile`, but if a file has been written in the absent one's place, that stays and only the base gains the
 * content. Without it, taking that file away would bring the absent one back.
 */
export async function downloadOriginal(tree: WorkingTree, path: string, signal?: AbortSignal): Promise<void> {
  const { volume } = tree;
  const { table, store } = volume;
  await downloadFile(tree, path, signal);
  const file = baseOf(tree).get(path);
  if (!file?.absence || !file.sha) return;
  const { blob } = await packContent(await readBaseFile(tree, file, { signal }));
  store.blobs.putPacked(workspaceDoc(volume.id), blob);
  const replacedBy = table.index.value.byPath.get(path)?.id;
  table.downloads.put({ id: path, sha: file.sha, hash: blob.hash, replacedBy });
  await rememberFiles(volume, [{ ...file, hash: blob.hash }]);
}
