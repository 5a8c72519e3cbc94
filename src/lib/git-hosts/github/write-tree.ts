/** Uploads the files of a commit. Nothing refers to what is written here until a branch moves, so it is safe to repeat. */
import { toBase64, type Bytes } from '$lib/base/bytes';
import { exactText } from '$lib/base/text';
import { MODES } from '$lib/domain/checkout';
import type { NewCommit } from '../host';
import { blobId } from '../object-id';
import { batchesOf } from './batches';
import { idSchema, type RepositoryApi } from './repository-api';
import { EMPTY_TREE, listTree } from './tree';

const REQUEST = { count: 300, bytes: 2_000_000 };
const LONGEST_INLINE = 500_000;

type Files = NewCommit['files'];

/** It has the file's text, the id of its blob, or a null id to delete it. */
interface Item {
  path: string;
  mode: string;
  type: 'blob' | 'commit';
  content?: string;
  sha?: string | null;
}

/** Gives the id of the tree that is `base` with the files changed. */
export async function writeTree(api: RepositoryApi, base: string, files: Files): Promise<string> {
  const known = new Set(files.flatMap(({ before }) => before?.sha ?? []));
  const deletions: Item[] = [];
  const writes: Item[] = [];
  for (const { path, before, after } of files) {
    const mode = after?.mode ?? before?.mode ?? MODES.file;
    const item: Item = { path, mode, type: mode === MODES.submodule ? 'commit' : 'blob' };
    if (!after) {
      deletions.push({ ...item, sha: null });
      continue;
    }
    const sha = await blobId(after.content);
    const text = known.has(sha) ? undefined : inlineText(after.content);
    if (!text && !known.has(sha)) {
      const body = { content: toBase64(after.content), encoding: 'base64' };
      const blob = await api.json('/git/blobs', idSchema, { body });
      if (blob.sha !== sha)
        throw new Error(`${path} did not arrive whole, so nothing was pushed. Try again.`);
      known.add(sha);
    }
    writes.push(text ? { ...item, content: text } : { ...item, sha });
  }

  if (writes.length > 0 && !swapsFolder(deletions, writes))
    return change(api, base, [...writes, ...deletions]);
  // GitHub may not find the empty tree, so no request has it as its result or as its base.
  const deletesAll = (await listTree(api, base, Infinity)).length === deletions.length;
  return change(api, deletesAll ? EMPTY_TREE : await change(api, base, deletions), writes);
}

async function change(api: RepositoryApi, base: string, items: Item[]): Promise<string> {
  let tree = base;
  for (const batch of batchesOf(items, ({ content }) => content?.length ?? 0, REQUEST)) {
    const body = { base_tree: tree === EMPTY_TREE ? undefined : tree, tree: batch };
    tree = (await api.json('/git/trees', idSchema, { body })).sha;
  }
  return tree;
}

/**
 * Plain text goes inside the tree's own request, which spares the limit of 80 writes a minute. Whatever a server might
 * normalise goes as a blob, whose id is checked.
 */
function inlineText(content: Bytes): string | undefined {
  const text = content.length <= LONGEST_INLINE ? exactText(content) : undefined;
  return text && !/^\uFEFF|\r/.test(text) ? text : undefined;
}

/** Whether a file takes the place of a folder, or a folder that of a file. One request cannot say that. */
function swapsFolder(deletions: Item[], writes: Item[]): boolean {
  const isAbove = (uppers: Item[], lowers: Item[]): boolean => {
    const paths = new Set(uppers.map(({ path }) => path));
    return lowers.some(({ path }) =>
      [...path.matchAll(/\//g)].some(({ index }) => paths.has(path.slice(0, index))),
    );
  };
  return isAbove(deletions, writes) || isAbove(writes, deletions);
}
