import * as Y from 'yjs';
import { Signal, type Unsubscribe } from '$lib/base/signal';
import { usesCrlf } from '$lib/base/text';
import type { Edit } from '../merging/edits';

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
    /** Whether a change came too late to be saved, because the workspace was deleted. */
    readonly hasUnsavableChange: () => boolean = () => false,
  ) {
    this.#doc = doc;
    this.text = doc.getText('text');
    this.#format = doc.getMap('format');
  }

  get isSeeded(): boolean {
    return this.#doc.store.clients.size > 0;
  }

  /** Whether each line end in `text` stands for a CRLF. */
  get crlf(): boolean {
    return this.#format.get('crlf') ?? false;
  }

  /** The file's text, with its own line ends. */
  get content(): string {
    const text = this.text.toJSON();
    return this.crlf ? text.replaceAll('\n', '\r\n') : text;
  }

  /** Gives a new canvas its starting text. Every device makes an identical update, so seeding twice adds nothing. */
  seed(content: string): void {
    const first = new Y.Doc();
    first.clientID = 0;
    new Canvas(this.id, first).apply([], content);
    Y.applyUpdate(this.#doc, Y.encodeStateAsUpdate(first), WRITER);
  }

  /**
   * Turns the present content into `content` by edits of `text`, so that cursors elsewhere stay put.
   * If they do not lead there, as when line ends were mixed, all of the text is replaced.
   */
  apply(edits: Edit[], content: string): void {
    const crlf = usesCrlf(content);
    const [old, wanted] = [this.text.toJSON(), crlf ? content.replaceAll('\r\n', '\n') : content];
    const result =
      edits.map(({ from, text }, at) => old.slice(edits[at - 1]?.to ?? 0, from) + text).join('') +
      old.slice(edits.at(-1)?.to ?? 0);
    const steps = result === wanted ? edits : [{ from: 0, to: old.length, text: wanted }];
    const delta = steps.flatMap(({ from, to, text }, at) => [
      { retain: from - (steps[at - 1]?.to ?? 0) },
      { delete: to - from },
      { insert: text },
    ]);
    this.#doc.transact(() => {
      if (crlf !== this.#format.get('crlf')) this.#format.set('crlf', crlf);
      // Yjs throws on an empty deletion from an empty text.
      this.text.applyDelta(delta.filter((step) => Object.values(step).every(Boolean)));
    }, WRITER);
  }

  /** Calls the listener for typing in this tab, but not for changes by other writers, tabs or devices. */
  onTyping(listener: () => void): Unsubscribe {
    const observer = (_: Y.YTextEvent, { local, origin }: Y.Transaction): void => {
      if (local && origin !== WRITER) listener();
    };
    this.text.observe(observer);
    return () => this.text.unobserve(observer);
  }
}
