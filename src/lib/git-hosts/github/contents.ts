/** Reads files: in GraphQL batches with a token, and otherwise one by one. Every content is checked against its id. */
import * as z from 'zod';
import { delay } from '$lib/base/async';
import { fromBase64, type Bytes } from '$lib/base/bytes';
import { encodeText } from '$lib/base/text';
import { GITHUB_API, type TreeEntry } from '../host';
import { encodePath, HostApi, NoAnswer } from '../http';
import { blobId } from '../object-id';
import { batchesOf, mapAhead } from './batches';
import { queryBlobs, type BlobText } from './blob-query';
import type { RepositoryApi } from './repository-api';

/** Without a token the API allows 60 requests an hour. This host serves public files, under a limit of its own. */
const GITHUB_FILES = 'https://raw.githubusercontent.com';

/** A query must end within GitHub's ten seconds. */
const BATCH = { count: 250, bytes: 4_000_000 };
/** GraphQL gives no more of one file than about this. */
const LONGEST_TEXT = 512_000;
const QUERIES_AT_ONCE = 2;
const SINGLE_READS = { atOnce: 6, count: 50, bytes: 4_000_000, tries: 3, pauseMs: 250 };
const BYTE_ORDER_MARK = '\uFEFF';

const blobSchema = z.object({ content: z.string() });

type Read = { entry: TreeEntry; content?: Bytes };

export class Contents {
  readonly #publicFiles?: HostApi;
  readonly #batch = { ...BATCH };

  constructor(private readonly api: RepositoryApi) {
    if (api.access.address === GITHUB_API && !api.access.token)
      this.#publicFiles = new HostApi({ name: 'GitHub', address: GITHUB_FILES }, api.options);
  }

  async *readMany(commit: string, entries: TreeEntry[]): AsyncGenerator<Read[]> {
    const copies = new Map<string, TreeEntry[]>();
    for (const entry of entries) {
      const same = copies.get(entry.sha);
      if (same) same.push(entry);
      else copies.set(entry.sha, [entry]);
    }
    const distinct = [...copies.values()].flatMap((same) => same.slice(0, 1));
    const batches = this.api.access.token
      ? mapAhead(
          batchesOf(distinct, ({ size }) => Math.min(size, LONGEST_TEXT), this.#batch),
          QUERIES_AT_ONCE,
          (batch) => this.#readBatch(commit, batch),
        )
      : mapAhead(
          batchesOf(distinct, ({ size }) => size, SINGLE_READS),
          1,
          (batch) => this.#readEach(commit, batch),
        );
    for await (const batch of batches)
      yield batch.flatMap(({ entry: { sha }, content }) =>
        (copies.get(sha) ?? []).map((entry) => ({ entry, content })),
      );
  }

  async read(commit: string, entry: TreeEntry): Promise<Bytes> {
    for (let tries = 1; ; tries++) {
      try {
        return await this.#readOnce(commit, entry);
      } catch (error) {
        // One request in thousands may well be dropped, and that should not cost all the others.
        if (!(error instanceof NoAnswer) || tries === SINGLE_READS.tries) throw error;
        await delay(SINGLE_READS.pauseMs * tries, this.api.options.signal);
      }
    }
  }

  async #readOnce(commit: string, { path, sha }: TreeEntry): Promise<Bytes> {
    const served = await this.#publicFiles?.send(`/${encodePath(`${this.api.name}/${commit}/${path}`)}`);
    if (served?.ok && (await blobId(served.bytes)) === sha) return served.bytes;
    const blob = await this.api.json(`/git/blobs/${encodePath(sha)}`, blobSchema, {
      subject: `file ${path}`,
    });
    const content = fromBase64(blob.content);
    if ((await blobId(content)) !== sha)
      throw new Error(`GitHub sent the wrong content for ${path}. Try again.`);
    return content;
  }

  async #readEach(commit: string, entries: TreeEntry[]): Promise<Read[]> {
    const reads: Read[] = [];
    const readOne = async (entry: TreeEntry): Promise<Read> => ({
      entry,
      content: await this.read(commit, entry),
    });
    for await (const read of mapAhead(entries, SINGLE_READS.atOnce, readOne)) reads.push(read);
    return reads;
  }

  async #readBatch(commit: string, entries: TreeEntry[]): Promise<Read[]> {
    const blobs = await queryBlobs(this.api, entries);
    if (!blobs) return this.#readHalves(commit, entries);
    const reads = await Promise.all(entries.map((entry, index) => exactRead(entry, blobs[index])));
    const inexact = entries.filter((_, index) => !reads[index]);
    return [...reads.filter((read) => read !== undefined), ...(await this.#readEach(commit, inexact))];
  }

  /** For a batch that was too much for GitHub. Later batches are made smaller too. */
  async #readHalves(commit: string, entries: TreeEntry[]): Promise<Read[]> {
    if (entries.length === 1) return this.#readEach(commit, entries);
    const half = Math.ceil(entries.length / 2);
    this.#batch.count = Math.max(Math.min(this.#batch.count, half), BATCH.count / 10);
    const first = await this.#readBatch(commit, entries.slice(0, half));
    return [...first, ...(await this.#readBatch(commit, entries.slice(half)))];
  }
}

/** GraphQL's text is not always the file: it may be cut short, converted to UTF-8, or without its byte order mark. */
async function exactRead(entry: TreeEntry, blob: BlobText | undefined): Promise<Read | undefined> {
  if (blob?.isBinary) return { entry };
  if (typeof blob?.text !== 'string') return undefined;
  const plain = encodeText(blob.text);
  const content = plain.length === entry.size ? plain : encodeText(BYTE_ORDER_MARK + blob.text);
  return (await blobId(content)) === entry.sha ? { entry, content } : undefined;
}
