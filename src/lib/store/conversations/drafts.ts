import { simpleDiffString } from 'lib0/diff';
import * as Y from 'yjs';
import { newId } from '$lib/base/ids';
import type { Unsubscribe } from '$lib/base/signal';
import type { Reference } from '$lib/domain/conversation/events';
import { conversationIdOf, workspaceDoc, workspaceIdOf } from '../documents/document-ids';
import { STREAMING } from '../documents/streams';
import type { LocalState } from '../local-state';
import type { OpenDocument } from '../open-document';
import type { Store } from '../store';

/** A message that waits unsent in the composer. */
export interface DraftContent {
  text: string;
  /** The ids of workspace files that go with it. */
  files: string[];
  /** The selection that goes with it. It is stored only beside text or files, since alone it is no message. */
  reference?: Reference;
}

export const EMPTY_DRAFT: DraftContent = { text: '', files: [] };

export const DRAFTS_DOC = 'local/drafts';
const TAB_KEY = 'easel.tab';
/** Followed by a tab's id, this is the localStorage key for changes that the tab had no time to commit as it closed. */
const UNCOMMITTED_PREFIX = 'easel.unsent/';
/** Where format 1 kept unsent messages, in the local state. */
const FORMAT_1_PREFIX = 'draft/';

type Entry = Y.Map<unknown>;

/**
 * Drafts are unsent messages. They are saved like other work, but stay on this device. Each belongs to a place: a
 * conversation's id, alone or followed by a slash and more. Each tab has its own draft in a place, so that two tabs
 * never overwrite each other.
 */
export class Drafts {
  readonly #store: Store;
  readonly #document: OpenDocument;
  /** By `<place> <tab>`. */
  readonly #entries: Y.Map<Entry>;
  /** By place, the entry that this tab last read. */
  readonly #shown = new Map<string, { key: string; text: string }>();
  /** What was written since the document was last fully saved. */
  #recent: Record<string, DraftContent> = {};
  /** By place, the text that this tab last wrote. Unlike the entries, it outlasts a deletion, until `takeWritten`. */
  readonly #written = new Map<string, string>();
  #tab = newId();

  static async open(store: Store, local: LocalState): Promise<Drafts> {
    const drafts = new Drafts(store, (await store.open(DRAFTS_DOC)).value);
    store.onDelete((docs) => {
      // After a failure, `eraseDraftsOfDeleted` removes them at the next start.
      drafts.erase(docs.flatMap((doc) => ownerOf(doc) ?? [])).catch(() => undefined);
    });
    const old = local.keys().filter((key) => key.startsWith(FORMAT_1_PREFIX));
    for (const key of old)
      drafts.#write(`${key.slice(FORMAT_1_PREFIX.length)} `, local.get(key, EMPTY_DRAFT));
    if (old.length > 0) void store.saved().then(() => local.erase(old));
    if (globalThis.window) drafts.#surviveReload();
    return drafts;
  }

  private constructor(store: Store, document: OpenDocument) {
    this.#store = store;
    this.#document = document;
    this.#entries = document.doc.getMap('drafts');
  }

  /** The conversations that have a draft. */
  get conversations(): string[] {
    return [...this.#entries.keys()].map(conversationOf);
  }

  /**
   * Returns this tab's draft, or else the newest one of another tab. The next `set` then moves that draft to this tab.
   */
  get(place: string): DraftContent | undefined {
    const rank = ([key, entry]: [string, Entry]): number =>
      key.endsWith(` ${this.#tab}`) ? Infinity : (entry.get('time') as number);
    const [found] = [...this.#entries]
      .filter(([key]) => key.startsWith(`${place} `))
      .sort((a, b) => rank(b) - rank(a));
    if (!found) return undefined;
    const { text, files, reference } = found[1].toJSON() as DraftContent;
    this.#shown.set(place, { key: found[0], text });
    return { text, files, reference };
  }

  /** Stores only what changed. An empty draft is removed. */
  set(place: string, draft: DraftContent): void {
    const key = `${place} ${this.#tab}`;
    const shown = this.#shown.get(place);
    this.#shown.delete(place);
    // The other tab keeps its draft if it has edited it since this tab read it.
    if (shown && shown.key !== key && this.#entries.get(shown.key)?.toJSON().text === shown.text)
      this.#write(shown.key, EMPTY_DRAFT);
    this.#write(key, draft);
    this.#written.set(place, draft.text);
  }

  /**
   * Returns and forgets this tab's unsent texts in a conversation, even a deleted one. Call it on leaving the
   * conversation.
   */
  takeWritten(conversation: string): string[] {
    const written = [...this.#written].filter(([place]) => conversationOf(place) === conversation);
    for (const [place] of written) this.#written.delete(place);
    return written.map(([, text]) => text);
  }

  /** Calls the listener with the place whenever another tab takes over one of this tab's drafts. */
  onTaken(listener: (place: string) => void): Unsubscribe {
    const observer = ({ keysChanged, transaction }: Y.YMapEvent<Entry>): void => {
      for (const key of transaction.local ? [] : (keysChanged as Set<string>)) {
        const place = key.slice(0, key.lastIndexOf(' '));
        if (key === `${place} ${this.#tab}` && !this.#entries.has(key)) queueMicrotask(() => listener(place));
      }
    };
    this.#entries.observe(observer);
    return () => this.#entries.unobserve(observer);
  }

  /** Removes every tab's drafts in these conversations, and compacts the log, which holds every keystroke. */
  async erase(conversations: string[]): Promise<void> {
    if (conversations.length === 0) return;
    await this.#store.refresh([DRAFTS_DOC]);
    for (const key of [...this.#entries.keys()])
      if (conversations.includes(conversationOf(key))) this.#write(key, EMPTY_DRAFT);
    for (const place of this.#shown.keys())
      if (conversations.includes(conversationOf(place))) this.#shown.delete(place);
    await this.#store.saved();
    await this.#store.compact(DRAFTS_DOC);
  }

  #write(key: string, { text, files, reference }: DraftContent): void {
    if (this.#document.unsaved.length === 0) this.#recent = {};
    this.#recent[key] = { text, files, reference };
    this.#document.doc.transact(() => {
      if (!text && files.length === 0) return this.#entries.delete(key);
      const entry =
        this.#entries.get(key) ??
        this.#entries.set(key, new Y.Map(Object.entries({ text: new Y.Text(), time: Date.now() })));
      const stored = entry.get('text') as Y.Text;
      const { index, remove, insert } = simpleDiffString(stored.toJSON(), text);
      stored.delete(index, remove);
      stored.insert(index, insert);
      if ((entry.get('files') as string[] | undefined)?.join() !== files.join()) entry.set('files', files);
      if (!reference) entry.delete('reference');
      else if (entry.get('reference') !== reference) entry.set('reference', reference);
    }, STREAMING);
  }

  /**
   * Keeps the tab's id across a reload. A reload can also interrupt a commit, so the last keystrokes are written to
   * localStorage, which is synchronous, and taken from there at the next start.
   */
  #surviveReload(): void {
    this.#tab = sessionStorage.getItem(TAB_KEY) ?? this.#tab;
    sessionStorage.setItem(TAB_KEY, this.#tab);
    const slot = UNCOMMITTED_PREFIX + this.#tab;
    for (const [name, json] of Object.entries(localStorage as Record<string, string>)) {
      if (!name.startsWith(UNCOMMITTED_PREFIX)) continue;
      for (const left of Object.entries(JSON.parse(json) as Record<string, DraftContent>))
        this.#write(...left);
      void this.#store
        .saved()
        .then(() => localStorage.getItem(name) === json && localStorage.removeItem(name));
    }
    addEventListener('pagehide', () => {
      if (this.#document.unsaved.length > 0) localStorage.setItem(slot, JSON.stringify(this.#recent));
      else localStorage.removeItem(slot);
    });
    addEventListener('pageshow', () => localStorage.removeItem(slot));
  }
}

/** The texts of every tab's drafts in a conversation. */
export function draftTexts(doc: Y.Doc, conversation: string): string[] {
  return [...doc.getMap<Entry>('drafts')]
    .filter(([key]) => conversationOf(key) === conversation)
    .map(([, entry]) => (entry.toJSON() as DraftContent).text)
    .filter((text) => text.trim());
}

/** What is typed on a project's page is kept under the project's id, which is its workspace's. */
function ownerOf(doc: string): string | undefined {
  const workspace = workspaceIdOf(doc);
  return workspace && doc === workspaceDoc(workspace) ? workspace : conversationIdOf(doc);
}

function conversationOf(key: string): string {
  return key.replace(/[ /].*/, '');
}
