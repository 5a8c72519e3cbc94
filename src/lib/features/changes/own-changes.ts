/** Separates a reply's changes from what others did to a file between two of its edits, such as the user's typing. */
import type { Bytes } from '$lib/base/bytes';
import { sha256 } from '$lib/base/ids';
import { encodeText } from '$lib/base/text';
import { isEditable, textOfFile } from '$lib/domain/files';
import type { Blobs } from '$lib/store/blobs';
import { isProse, startMerge } from '$lib/workspace/merging/merge';
import type { NetChange } from './net-changes';

export interface OwnChanges {
  changes: NetChange[];
  /** The merged contents that the changes name, by hash. They are not stored. */
  contents: Map<string, Bytes>;
}

type Hash = string | null;
/** Merges three contents as `startMerge` does. Where that cannot be done, it gives `present`. */
type MergeContents = (base: Hash, present: Hash, incoming: Hash) => Promise<Hash>;

/** Takes changes oldest first, and moves each file's two ends so that only these changes lie between them. */
export async function ownChanges(blobs: Blobs, all: NetChange[]): Promise<OwnChanges> {
  const contents = new Map<string, Bytes>();
  const textOf = async (hash: Hash): Promise<string | undefined> => {
    const content = hash && (contents.get(hash) ?? (await blobs.get(hash).catch(() => undefined)));
    return content && isEditable({ size: content.length }) ? textOfFile(content) : undefined;
  };
  const mergeFor =
    (file: NetChange): MergeContents =>
    async (...hashes) => {
      const [base, present, incoming] = await Promise.all(hashes.map(textOf));
      if (base === undefined || present === undefined || incoming === undefined) return hashes[1];
      const content = encodeText((await startMerge(base, present, incoming, isProse(file)))().text);
      const hash = await sha256(content);
      contents.set(hash, content);
      return hash;
    };

  const changes = all.map((change) => ({ ...change }));
  const byFile = new Map<string, NetChange[]>();
  for (const change of changes) if (!byFile.get(change.id)?.push(change)) byFile.set(change.id, [change]);
  for (const steps of byFile.values()) {
    const [first, last] = [steps[0], steps.at(-1)] as [NetChange, NetChange];
    const gaps = steps
      .slice(1)
      .map(({ before }, at) => ({ from: (steps[at] as NetChange).hash, to: before }))
      .filter(({ from, to }) => from !== to);
    const merge = mergeFor(last);
    if (first.before === null) {
      // A new file stays new, and is shown without the edits of others, unless the reply has rewritten those.
      let own = last.hash;
      for (const { from, to } of gaps.toReversed()) own = await merge(to, own, from);
      const isSeparated = own !== last.hash || own === null;
      last.hash = own;
      if (isSeparated) continue;
    }
    // The earlier side gains the edits of others, so a revert keeps them.
    for (const { from, to } of gaps) first.before = await merge(from, to, first.before);
  }
  return { changes, contents };
}
