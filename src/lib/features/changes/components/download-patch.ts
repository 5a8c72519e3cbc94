import type { Store } from '$lib/store/store';
import { warnKeysRemoved } from '$lib/ui/files/keys-removed';
import { idleUntil } from '$lib/ui/kit/actions';
import { download } from '$lib/ui/kit/download';
import { formatCount } from '$lib/ui/kit/format';
import { toast } from '$lib/ui/kit/toast';
import type { WorkingTree } from '$lib/workspace/checkout/checkout';
import type { DiffFile } from '../diff-file';
import { buildPatch } from '../patch';
import { changesFromBase } from '../scopes';

/** Saves all that differs from the base as a patch, or only the given files of it. */
export async function downloadPatch(tree: WorkingTree, files?: readonly DiffFile[]): Promise<void> {
  await tree.volume.checkpoint();
  await savePatch(tree.volume.store, tree.checkout.name, files ?? (await changesFromBase(tree)), tree);
}

/** Saves any files as a patch. It leaves out those that are set apart, says so, and offers to include them. */
export async function savePatch(
  store: Store,
  name: string,
  files: readonly DiffFile[],
  tree?: WorkingTree,
): Promise<void> {
  const included = files.filter(({ apart }) => !apart);
  if (included.length > 0) {
    const { patch, redacted } = await idleUntil(buildPatch(store, included, tree));
    download(
      `${
        name
          .match(/[\p{L}\p{M}\p{N}]+/gu)
          ?.join('-')
          .slice(0, 60) ?? 'changes'
      }.patch`,
      new Blob([patch]),
    );
    warnKeysRemoved(redacted);
  }
  const left = files.length - included.length;
  if (left > 0) {
    const start = included.length > 0 ? 'The patch leaves out' : 'There is nothing for a patch but';
    const all = files.map((file) => ({ ...file, apart: undefined }));
    toast(
      `${start} ${formatCount(left, 'file')} set apart, such as ignored files, attachments and Easel’s own output.`,
      {
        action: { label: 'Include all', onselect: () => savePatch(store, name, all, tree) },
      },
    );
  } else if (files.length === 0) toast('There are no changes to put in a patch.');
}
