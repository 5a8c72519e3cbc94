import type { Bytes } from '$lib/base/bytes';
import type { BaseFile, Checkout } from '$lib/domain/checkout';
import { Prunings, shortHash } from '$lib/store/documents/prunings';
import type { WorkingTree } from '$lib/workspace/checkout/checkout';
import { obtainEarlier } from './comparison';
import type { DiffSide } from './diff-file';

/** By hash. A diff is read again whenever it scrolls into view, and the host should be asked once. */
const fetched = new WeakMap<Checkout, Map<string, Promise<Bytes>>>();

/** Gives a function that makes a diff's side from a file of the base. A pruned one is read from the host, if there is one. */
export function baseSidesOf(tree: WorkingTree): (file: BaseFile) => BaseFile & DiffSide {
  const { listed } = new Prunings(tree.volume.table.doc);
  return (file) => {
    const { hash, sha } = file;
    if (!hash || !listed.has(shortHash(hash))) return file;
    if (!sha || !tree.checkout.remote) return { ...file, pruned: true };
    return { ...file, read: () => fetchOnce(tree, file, hash) };
  };
}

function fetchOnce(tree: WorkingTree, file: BaseFile, hash: string): Promise<Bytes> {
  const known = fetched.get(tree.checkout) ?? new Map<string, Promise<Bytes>>();
  const content =
    known.get(hash) ??
    obtainEarlier(tree.volume.store.blobs, file, tree).catch((error: unknown) => {
      known.delete(hash);
      throw error;
    });
  fetched.set(tree.checkout, known.set(hash, content));
  return content;
}
