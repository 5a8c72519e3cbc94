import type * as Y from 'yjs';
import { Computed } from '$lib/base/signal';
import type { MergedMap } from './shapes';
import { VersionMap } from './version-map';

/** A Y.Map read as one object. Each field merges on its own, sets by member and long text by line. */
export class Fields<T extends object> extends Computed<T> {
  /** Holds each field that merges in parts, as an object with that field alone. */
  readonly #parted: VersionMap<object>;

  constructor(doc: Y.Doc, name: MergedMap, defaults: T) {
    super(() => {
      const { unversioned, shapes } = this.#parted;
      const whole = [...unversioned].filter(([key]) => !shapes[key]);
      const parted = Object.keys(shapes).map((key) => this.#parted.get(key));
      return Object.assign({ ...defaults }, Object.fromEntries(whole), ...parted) as T;
    });
    this.#parted = new VersionMap<object>(
      doc,
      name,
      (value, key) => ({ [key]: value }),
      () => this.invalidate(),
    );
  }

  /**
   * Sets the given fields, and removes those that are undefined. `from` holds the values that the edit started from. If
   * it is given, changes that others have since made to a set or a text are kept.
   */
  update(changes: Partial<T>, from?: Partial<T>): void {
    const parted = this.#parted;
    parted.doc.transact(() => {
      for (const [key, value] of Object.entries(changes)) {
        const field = (of: Partial<T>): object => jsonCopy({ [key]: of[key as keyof T] });
        if (parted.shapes[key]) {
          if (value !== undefined || parted.get(key)) parted.set(key, field(changes), from && field(from));
        } else if (value === undefined) parted.unversioned.delete(key);
        else if (value !== parted.unversioned.get(key)) parted.unversioned.set(key, jsonCopy(value));
      }
    });
  }
}

/** A list of records that people edit. They merge by field, sets by member and long text by line. */
export class EditableRecords<T extends { id: string }> extends Computed<T[]> {
  readonly #map: VersionMap<T>;

  constructor(doc: Y.Doc, name: MergedMap, order: (a: T, b: T) => number) {
    super(() =>
      this.#map
        .ids()
        .flatMap((id) => this.get(id) ?? [])
        .sort(order),
    );
    this.#map = new VersionMap(
      doc,
      name,
      (record) => record as T,
      () => this.invalidate(),
    );
  }

  get(id: string): T | undefined {
    return this.#map.get(id);
  }

  /** `from` is the record as a form first showed it. What others have changed since then stays. */
  put(record: T, from?: T): void {
    this.#map.set(record.id, jsonCopy(record), from && jsonCopy(from));
  }

  delete(id: string): void {
    this.#map.delete(id);
  }
}

/** A Y.Map read as a list of immutable records. Each record merges as a whole. */
export class Records<T extends { id: string }> extends Computed<T[]> {
  readonly #map: Y.Map<T>;

  constructor(map: Y.Map<T>, order?: (a: T, b: T) => number) {
    super(() => (order ? [...map.values()].sort(order) : [...map.values()]));
    this.#map = map;
    map.observe(() => this.invalidate());
  }

  get(id: string): T | undefined {
    return this.#map.get(id);
  }

  put(record: T): void {
    this.#map.set(record.id, jsonCopy(record));
  }

  delete(id: string): void {
    this.#map.delete(id);
  }
}

/** A private copy without undefined fields or proxies, equal to what a reload would read. */
export function jsonCopy<T>(value: T): T {
  return JSON.parse(JSON.stringify(value)) as T;
}
