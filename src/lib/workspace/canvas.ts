import * as Y from 'yjs';
import { Signal, type Unsubscribe } from '$lib/domain/signal';
import { splitLines, usesCrlf } from '$lib/domain/text';
import type { Hunk } from './line-diff';

/** The origin of every change to a canvas that nobody typed in this tab's editor. */
const WRITER = Symbol('writer');

/**
 * A file's live text. Editors count a line end as one character, so a file that uses CRLF throughout
 * is held with LF and a flag. Any other carriage return stays in the text as it is.
 */
export class Canvas {
  /** What an editor binds to. */
  readonly text: Y.Text;
  /** Another tab or device has given the file a new canvas, which an editor must open instead. */
  readonly replaced = new Signal(false);
  readonly #doc: Y.Doc;
  readonly #format: Y.Map<boolean>;

  constructor(
    /** The id of the revision that it started from. */
    readonly id: string,
    doc: Y.Doc,
  ) {
    this.#doc = doc;
    this.text = doc.getText('text');
    this.#format = doc.getMap('format');
  }

  get isSeeded(): boolean {
    return this.#doc.store.clients.size > 0;
  }

  /** The file's text, with its own line ends. */
  get content(): string {
    const text = this.text.toJSON();
    return this.#format.get('crlf') ? text.replaceAll('\n', '\r\n') : text;
  }

  /** Every device makes the very same first update, so that seeding twice adds nothing. */
  seed(content: string): void {
    const first = new Y.Doc();
    first.clientID = 0;
    new Canvas(this.id, first).apply([{ start: 0, end: 0, lines: [content] }], content);
    Y.applyUpdate(this.#doc, Y.encodeStateAsUpdate(first), WRITER);
  }

  /** Turns the present content into `content` by the hunks between them, so cursors elsewhere stay put. */
  apply(hunks: Hunk[], content: string): void {
    const crlf = usesCrlf(content);
    const lines = splitLines(this.text.toJSON());
    const sameFormat = crlf === this.#format.get('crlf');
    const delta: object[] = [];
    const lengthOf = (start: number, end: number): number => lines.slice(start, end).join('').length;
    let at = 0;
    for (const hunk of sameFormat ? hunks : [{ start: 0, end: lines.length, lines: [content] }]) {
      const inserted = hunk.lines.join('');
      delta.push(
        { retain: lengthOf(at, hunk.start) },
        { delete: lengthOf(hunk.start, hunk.end) },
        { insert: crlf ? inserted.replaceAll('\r\n', '\n') : inserted },
      );
      at = hunk.end;
    }
    this.#doc.transact(() => {
      if (!sameFormat) this.#format.set('crlf', crlf);
      // Yjs throws on an empty deletion from an empty text.
      this.text.applyDelta(delta.filter((step) => Object.values(step).every(Boolean)));
    }, WRITER);
  }

  /** Hears what is typed in this tab, and not what writers, other tabs or devices change. */
  onTyping(listener: () => void): Unsubscribe {
    const observer = (_: Y.YTextEvent, { local, origin }: Y.Transaction): void => {
      if (local && origin !== WRITER) listener();
    };
    this.text.observe(observer);
    return () => this.text.unobserve(observer);
  }
}
