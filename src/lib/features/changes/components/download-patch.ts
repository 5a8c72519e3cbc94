import { baseName } from '$lib/domain/paths';
import type { Store } from '$lib/store/store';
import { idleUntil } from '$lib/ui/kit/actions';
import { download } from '$lib/ui/kit/download';
import { formatCount } from '$lib/ui/kit/format';
import { toast } from '$lib/ui/kit/toast';
import { baseOf, type WorkingTree } from '$lib/workspace/checkout/checkout';
import type { Workspace } from '$lib/workspace/files/workspace';
import type { DiffFile } from '../diff-file';
import { describeLeftOut } from '../left-out';
import type { NetChange } from '../net-changes';
import { buildPatch, type BuildOptions } from '../patch';
import { changesFromBase, describeChanges } from '../scopes';

/** Saves all that differs from the base as a patch, or only the given files of it. */
export async function downloadPatch(tree: WorkingTree, files?: readonly DiffFile[]): Promise<void> {
  await tree.volume.checkpoint();
  await savePatch(tree.volume.store, tree.checkout.name, files ?? (await changesFromBase(tree)), tree);
}

/** Saves one file's change, which the user has picked, so it is not set apart. */
export async function downloadFilePatch(workspace: Workspace, change: NetChange): Promise<void> {
  const files = await describeChanges(workspace, [change]);
  await savePatch(workspace.volume.store, baseName(change.path), noneApart(files));
}

function noneApart(files: readonly DiffFile[]): DiffFile[] {
  return files.map((file) => ({ ...file, apart: undefined }));
}

function fileNameOf(name: string): string {
  const words = name.slice(0, 60).match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['changes'];
  return `${words.join('-')}.patch`;
}

function namesOf(paths: string[]): string {
  return paths.length > 3 ? formatCount(paths.length, 'file') : paths.join(', ');
}

/** A patch with a key blanked out is not the whole change, so the message stays, and offers the exact one. */
async function save(store: Store, name: string, files: DiffFile[], options: BuildOptions): Promise<void> {
  const { patch, redacted } = await idleUntil(buildPatch(store, files, options));
  download(fileNameOf(name), new Blob([patch]));
  if (redacted.length === 0) return;
  const where = namesOf(redacted);
  const onselect = (): Promise<void> => save(store, name, files, { ...options, keepKeys: true });
  toast(`A stored key is blanked out in ${where}, so Git will refuse this patch or leave the key out.`, {
    kind: 'error',
    action: { label: 'Download with the key', onselect },
  });
}

/** Saves any files as a patch. It leaves out those that are set apart, says so, and offers to include them. */
export async function savePatch(
  store: Store,
  name: string,
  all: readonly DiffFile[],
  tree?: WorkingTree,
): Promise<void> {
  const base = tree && baseOf(tree);
  const unknown = new Set(all.filter(({ path }) => base && describeLeftOut(base, path)));
  const files = all.filter((file) => !unknown.has(file));
  const included = files.filter(({ apart }) => !apart);
  if (included.length > 0) await save(store, name, included, { tree });
  if (unknown.size > 0) {
    const where = namesOf([...unknown].map(({ path }) => path));
    toast(
      `No patch can hold ${where}, since what your own copy has there was left out. Download such a file from Files, and compare it yourself.`,
      { kind: 'error' },
    );
  }
  const left = files.length - included.length;
  if (left > 0) {
    const start = included.length > 0 ? 'The patch leaves out' : 'There is nothing for a patch but';
    toast(
      `${start} ${formatCount(left, 'file')} set apart, such as ignored files, attachments and Easel’s own output.`,
      {
        topic: 'repository',
        action: { label: 'Include all', onselect: () => savePatch(store, name, noneApart(files), tree) },
      },
    );
  } else if (all.length === 0) toast('There are no changes to put in a patch.', { topic: 'repository' });
}
