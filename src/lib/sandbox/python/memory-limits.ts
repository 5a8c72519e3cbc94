import type { PyodideAPI } from 'pyodide';
import { ENTRY_BYTES, type MemoryBudget, type MemoryKind } from '../memory';

const PAGE_BYTES = 65_536;
const LARGE_BUFFER_BYTES = 16 * 2 ** 20;

/** The fields of an Emscripten file, folder, link or pipe that Pyodide's types leave out. */
interface Node {
  usedBytes?: number;
  contents?: Uint8Array | Record<string, Node>;
  /** A file that has not been opened takes no room. */
  stored?: unknown;
  pipe?: { buckets: { buffer: Uint8Array }[] };
}

interface Stream {
  node: Node;
  position: number;
  isAppend: number;
}

interface Internals {
  root: Node;
  streams: (Stream | null)[];
  ErrnoError: new (code: number) => Error;
  write(
    stream: Stream,
    buffer: unknown,
    offset: number,
    length: number,
    position?: number,
    canOwn?: boolean,
  ): number;
  doTruncate(stream: Stream | null, node: Node, length: number): void;
  createNode(...details: unknown[]): Node;
}

/**
 * Limits the growth of every WebAssembly heap in this worker, so that Python raises MemoryError before the browser ends
 * the tab.
 */
export function limitHeaps(budget: MemoryBudget): void {
  const tracked = new WeakSet<WebAssembly.Memory>();
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (this: WebAssembly.Memory, pages: number): number {
    // jq marks its heaps, each of which is dropped when its command ends.
    if (!tracked.has(this) && !('temporary' in this)) budget.track('variables', () => this.buffer.byteLength);
    tracked.add(this);
    if (!budget.claim('variables', pages * PAGE_BYTES)) throw new RangeError('Out of memory');
    return grow.call(this, pages);
  };
}

/** Python's files lie outside its heap. A write past the limit raises OSError, as on a full disk. */
export function limitFiles({ FS, ERRNO_CODES }: PyodideAPI, budget: MemoryBudget): void {
  const fs = FS as unknown as Internals;
  const { write, doTruncate, createNode } = fs;
  const claim = (bytes: number, kind: MemoryKind = 'files'): void => {
    if (!budget.claim(kind, bytes)) throw new fs.ErrnoError(ERRNO_CODES.ENOSPC as number);
  };
  const claimSize = ({ usedBytes, contents }: Node, size: number): void => {
    if (usedBytes === undefined) return;
    // A file that outgrows its buffer is in memory twice for a moment. That copy counts toward the total, but not toward
    // files.
    if (size > (contents as Uint8Array).length) claim(size, 'variables');
    claim(size - usedBytes);
  };
  Object.assign(fs, {
    write(stream, buffer, offset, length, position, canOwn): number {
      const { usedBytes = 0, contents, pipe } = stream.node;
      if (pipe) claim(length);
      else claimSize(stream.node, (position ?? (stream.isAppend ? usedBytes : stream.position)) + length);
      const written = write(stream, buffer, offset, length, position, canOwn);
      if (contents !== stream.node.contents) release(contents);
      return written;
    },
    doTruncate(stream, node, length): void {
      claimSize(node, length);
      doTruncate(stream, node, length);
    },
    createNode: (...details) => (claim(ENTRY_BYTES), createNode(...details)),
  } satisfies Partial<Internals>);
  budget.track('files', () => bytesIn(fs));
}

/**
 * Frees a large buffer at once. A growing file moves to new buffers, and uncollected old ones would take several times
 * its size.
 */
export function release(contents: Node['contents']): void {
  if (contents instanceof Uint8Array && contents.length > LARGE_BUFFER_BYTES)
    (contents.buffer as Partial<ArrayBuffer>).transfer?.(0);
}

/** A file that is deleted but still open counts, as `tempfile` makes them. */
function bytesIn({ root, streams }: Internals): number {
  const nodes = new Set([root, ...streams.flatMap((stream) => stream?.node ?? [])]);
  let bytes = 0;
  // The loop also visits the nodes that it adds.
  for (const { usedBytes, contents, stored } of nodes) {
    bytes += ENTRY_BYTES + (stored ? 0 : (usedBytes ?? 0));
    if (usedBytes === undefined) for (const child of Object.values(contents ?? {})) nodes.add(child as Node);
  }
  for (const pipe of new Set([...nodes].map((node) => node.pipe)))
    for (const { buffer } of pipe?.buckets ?? []) bytes += buffer.length;
  return bytes;
}
