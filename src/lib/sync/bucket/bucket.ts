import type { Bytes } from '$lib/base/bytes';

export interface StoredObject {
  name: string;
  /** When the object was last written, in milliseconds by the server's clock. */
  modified: number;
  /** An opaque value that changes whenever the object's content does. */
  version: string;
}

/**
 * Remote object storage, which is all that sync needs of a server. Names are paths of letters, digits and hyphens.
 *
 * **Consistency.** An object is written whole or not at all, and of two writes to one name the later one wins. Once
 * `put` or `delete` has resolved, every later `get` and `list` on any device must reflect it. Device removal relies on
 * this for mutual exclusion. Sync needs no conditional writes, no transactions and no listing that is a snapshot.
 *
 * **Errors.** A call that fails rejects with an `Error` whose message tells the user the cause, or with a `CorsError`.
 * A write that failed may still take effect, even later. Calls must time out, and need not retry: the next round does.
 * A failure must never be reported as a missing object or as a shorter listing, which sync would take for lost data.
 */
export interface Bucket {
  /** The name that the user knows the bucket by. */
  readonly name: string;
  /** The address under which the objects lie. It ends with a slash. */
  readonly url: URL;
  put(name: string, body: Bytes): Promise<void>;
  /** Undefined if there is no such object. */
  get(name: string): Promise<Bytes | undefined>;
  /** Succeeds also if there is no such object. */
  delete(name: string): Promise<void>;
  /** Every object whose name begins with `prefix`. */
  list(prefix: string): Promise<StoredObject[]>;
  /**
   * A URL at which anyone can read one object for `seconds`, starting at `from` by the server's clock. It is `url` and
   * the object's name, with a signature in the query.
   */
  presign(name: string, from: number, seconds: number): Promise<URL>;
}

/** The server is up, but the browser blocked the request. The likely cause is the bucket's CORS settings. */
export class CorsError extends Error {}
