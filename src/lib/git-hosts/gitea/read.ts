/** Lists and reads the files of a commit. */
import * as z from 'zod';
import { fromBase64, type Bytes } from '$lib/base/bytes';
import type { TreeEntry } from '../host';
import { encodePath } from '../http';
import { blobId } from '../object-id';
import type { RepositoryApi } from './repository-api';

/** Gitea's default. A server that gives fewer at a time is asked again for the rest. */
const BATCH_FILES = 30;
const BATCH_BYTES = 4_000_000;
/** The paths go in the address, and proxies usually take 8,000 characters. */
const BATCH_CHARACTERS = 6000;
const BATCHES_AT_ONCE = 4;

const pageSchema = z.object({
  total_count: z.number(),
  tree: z
    .array(
      z.object({ path: z.string(), mode: z.string(), type: z.string(), sha: z.string(), size: z.number() }),
    )
    .nullable(),
});
const contentsSchema = z.array(z.object({ content: z.string().nullable() }).nullable());

type Read = { entry: TreeEntry; content: Bytes };

export async function listTree(api: RepositoryApi, commit: string, limit: number): Promise<TreeEntry[]> {
  const entries: TreeEntry[] = [];
  // The total counts folders too, and the server chooses the size of a page.
  for (let page = 1, seen = 0, total = 1; seen < total; page++) {
    const { tree, total_count } = await api.json(
      `/git/trees/${encodePath(commit)}?recursive=true&page=${page}`,
      pageSchema,
    );
    total = total_count;
    if (!tree?.length && seen < total) throw new Error(`Gitea listed only a part of ${api.name}.`);
    for (const { type, ...entry } of tree ?? []) {
      seen++;
      if (type !== 'tree') entries.push(entry);
    }
    if (entries.length > limit)
      throw new Error(`${api.name} has more than ${limit.toLocaleString('en')} files, which is the limit.`);
  }
  return entries;
}

/** For a file in Git LFS, this gives the pointer, which is what the repository holds. */
export async function readFile(api: RepositoryApi, commit: string, entry: TreeEntry): Promise<Bytes> {
  const answer = await api.send(`/raw/${encodePath(entry.path)}?ref=${encodePath(commit)}`);
  return checked(entry, api.http.accept(answer, `${entry.path} in ${api.name}`).bytes);
}

export async function* readFiles(
  api: RepositoryApi,
  commit: string,
  entries: TreeEntry[],
): AsyncIterable<Read[]> {
  const batches = batchesOf(entries);
  for (let at = 0; at < batches.length; at += BATCHES_AT_ONCE)
    yield* await Promise.all(
      batches.slice(at, at + BATCHES_AT_ONCE).map((batch) => readBatch(api, commit, batch)),
    );
}

function batchesOf(entries: TreeEntry[]): TreeEntry[][] {
  const batches: { entries: TreeEntry[]; bytes: number; characters: number }[] = [];
  for (const entry of entries) {
    const characters = encodeURIComponent(`${JSON.stringify(entry.path)},`).length;
    let batch = batches.at(-1);
    if (
      !batch ||
      batch.entries.length === BATCH_FILES ||
      batch.bytes + entry.size > BATCH_BYTES ||
      batch.characters + characters > BATCH_CHARACTERS
    )
      batches.push((batch = { entries: [], bytes: 0, characters: 0 }));
    batch.entries.push(entry);
    batch.bytes += entry.size;
    batch.characters += characters;
  }
  return batches.map((batch) => batch.entries);
}

/** It uses GET, because Gitea takes a POST only from a token that may write. */
async function readBatch(api: RepositoryApi, commit: string, entries: TreeEntry[]): Promise<Read[]> {
  const body = encodeURIComponent(JSON.stringify({ files: entries.map(({ path }) => path) }));
  const answers = await api.find(`/file-contents?ref=${encodePath(commit)}&body=${body}`, contentsSchema);
  const answered = answers?.length || entries.length;
  const files: Read[] = [];
  for (const [at, entry] of entries.slice(0, answered).entries()) {
    // Links and large files come without content, and Gitea before 1.24 reads no batches at all.
    const text = answers?.[at]?.content;
    const content =
      typeof text === 'string' ? await checked(entry, fromBase64(text)) : await readFile(api, commit, entry);
    files.push({ entry, content });
  }
  const rest = entries.slice(answered);
  return rest.length > 0 ? [...files, ...(await readBatch(api, commit, rest))] : files;
}

async function checked({ path, sha }: TreeEntry, content: Bytes): Promise<Bytes> {
  if ((await blobId(content)) === sha) return content;
  throw new Error(`Gitea sent a ${path} that is not the one in the commit. Try again.`);
}
