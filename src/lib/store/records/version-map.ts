import type * as Y from 'yjs';
import { SHAPES, type MergedMap, type Shapes } from './shapes';
import { combine, firstVersion, isSame, nextVersion, type Version } from './versions';

/**
 * Starts the key of a fallback version, which is one that was restored from a backup without its secret. Once the
 * record has an ordinary version too, only the fields that were edited in the fallback count.
 */
export const FALLBACK_PREFIX = '~';

/**
 * A map of values that merge by field. Each writer stores a version under a key of its own, and deletes the versions
 * that it has seen. Concurrent versions therefore all survive, and every reader combines them in the same way.
 */
export class VersionMap<T extends object> {
  readonly shapes: Shapes;
  /** By `<writer>/<id>`. */
  readonly versions: Y.Map<Version<T>>;
  /** Where format 1 kept each value, as a whole. One that is still there counts as one more version. */
  readonly unversioned: Y.Map<unknown>;
  readonly #keys = new Map<string, Set<string>>();
  readonly #combined = new Map<string, Version<T> | undefined>();

  constructor(
    readonly doc: Y.Doc,
    name: MergedMap,
    /** Converts an entry of `unversioned` to a value. */
    readonly fromUnversioned: (stored: unknown, id: string) => T,
    onChange: () => void,
  ) {
    this.shapes = SHAPES[name];
    this.unversioned = doc.getMap(name);
    this.versions = doc.getMap(`${name}.versions`);
    for (const key of this.versions.keys()) this.#indexKey(key);
    this.versions.observe(({ keysChanged }) => {
      for (const key of keysChanged as Set<string>) this.#indexKey(key);
      onChange();
    });
    this.unversioned.observe(({ keysChanged }) => {
      for (const id of keysChanged as Set<string>) this.#combined.delete(id);
      onChange();
    });
  }

  ids(): string[] {
    return [...new Set([...this.unversioned.keys(), ...this.#keys.keys()])];
  }

  get(id: string): T | undefined {
    return this.#version(id)?.value;
  }

  /**
   * `from` is the value that the edit started from. If it is given, changes that others have made since then are kept.
   */
  set(id: string, value: T, from?: T): void {
    const { shapes } = this;
    const last = this.#version(id) ?? (from && firstVersion(from));
    const since = (edited: T, writer: string): Version<T> =>
      nextVersion(firstVersion(from as T), edited, shapes, writer, 1);
    const wanted =
      (from && last && combine([since(value, 'form'), since(last.value, 'others')], shapes)?.value) || value;
    if (isSame(wanted, this.get(id))) return;
    this.doc.transact(() => {
      const writer = this.doc.clientID.toString(36);
      const key = `${this.#isFallback(id) ? FALLBACK_PREFIX : ''}${writer}/${id}`;
      this.delete(id);
      this.versions.set(key, last ? nextVersion(last, wanted, shapes, writer) : firstVersion(wanted));
      this.#indexKey(key);
    });
  }

  /** A version written elsewhere at the same time stays, so a change wins over a deletion. */
  delete(id: string): void {
    this.doc.transact(() => {
      this.unversioned.delete(id);
      for (const key of this.#keys.get(id) ?? []) this.versions.delete(key);
      this.#keys.delete(id);
      this.#combined.delete(id);
    });
  }

  #version(id: string): Version<T> | undefined {
    if (!this.#combined.has(id)) {
      const keys = [...(this.#keys.get(id) ?? [])].sort();
      const written = (fallback: boolean): Version<T>[] =>
        keys
          .flatMap((key) => (key.startsWith(FALLBACK_PREFIX) === fallback && this.versions.get(key)) || [])
          .sort((a, b) => b.time - a.time);
      const whole = this.unversioned.has(id)
        ? [firstVersion(this.fromUnversioned(this.unversioned.get(id), id))]
        : [];
      const fallbacks = this.#isFallback(id) ? written(true) : written(true).map(editsOf);
      this.#combined.set(id, combine([...whole, ...written(false), ...fallbacks], this.shapes));
    }
    return this.#combined.get(id);
  }

  #isFallback(id: string): boolean {
    const keys = this.#keys.get(id);
    return !!keys && !this.unversioned.has(id) && [...keys].every((key) => key.startsWith(FALLBACK_PREFIX));
  }

  /** Updates `#keys` after a version has been added or deleted. */
  #indexKey(key: string): void {
    const id = recordIdOf(key);
    const keys = this.#keys.get(id) ?? new Set();
    if (this.versions.has(key)) keys.add(key);
    else keys.delete(key);
    if (keys.size > 0) this.#keys.set(id, keys);
    else this.#keys.delete(id);
    this.#combined.delete(id);
  }
}

function editsOf<T extends object>(version: Version<T>): Version<T> {
  const edited = Object.keys(version.stamps ?? {}).map((part) => part.split('/')[0]);
  const fields = Object.entries(version.value).filter(([field]) => edited.includes(field));
  return { ...version, value: Object.fromEntries(fields) as T };
}

export function recordIdOf(versionKey: string): string {
  return versionKey.slice(versionKey.indexOf('/') + 1);
}
