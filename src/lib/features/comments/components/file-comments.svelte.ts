import { EditorView } from '@codemirror/view';
import { tick, untrack } from 'svelte';
import type { OpenFile } from '$lib/ui/canvas/open-file.svelte';
import { UnsentText } from '$lib/ui/conversation/unsent-text.svelte';
import type { Place } from '../anchoring/anchor';
import { CanvasAnchors } from '../anchoring/canvas-anchors';
import type { Range } from '../anchoring/context';
import { Comments } from '../comments';
import { locateThreads, presentQuote, quoteOf, type LocatedThread } from '../threads';
import { setTints, tintsAt } from './tints';

/** Stands for the comment that is being written, where a thread's id would be. */
export const NEW = 'new';

const states = new WeakMap<OpenFile, FileComments>();

export function commentsOf(open: OpenFile): FileComments {
  const state = states.get(open) ?? untrack(() => new FileComments(open));
  states.set(open, state);
  return state;
}

/** The comments of the file in the canvas, with the state that their components share. */
export class FileComments {
  threads = $state.raw<LocatedThread[]>([]);
  readonly unresolved = $derived(this.threads.filter(({ resolved }) => !resolved));
  isListOpen = $state(false);
  /** The id of the thread that stands out, in the list and in the text. */
  active = $state<string>();
  /** The id of the thread whose card should take the focus. The card clears it once it has. */
  focused = $state<string>();
  /** The passage of the comment that is being written. */
  draft = $state.raw<{ place: Place; quote: string }>();
  readonly draftText: UnsentText;
  readonly stored: Comments;
  /** Finding threads can renew their stored places. That change needs no further search. */
  isLocating = false;
  readonly #draftKey: string;

  constructor(readonly open: OpenFile) {
    const { app, session } = open.view;
    this.stored = Comments.of(open.workspace, open.id);
    this.draftText = this.unsent(open.id);
    this.#draftKey = `comment/${session.id}/${open.id}`;
    const place = app.local.get<Place | undefined>(this.#draftKey, undefined);
    if (place && this.draftText.text) this.draft = { place, quote: '' };
    this.isListOpen = !!this.draft;
  }

  /** What is typed about a file, a thread or a message is kept as a draft, so that nothing but Cancel loses it. */
  unsent(id: string): UnsentText {
    const { app, session } = this.open.view;
    return new UnsentText(app.drafts, session.id, `comment/${id}`);
  }

  /** Finds the threads in the editor's text, and tints them. */
  locate(): void {
    const [anchors, { editor, id }] = [this.#anchors, this.open];
    if (!anchors || !editor) return;
    this.isLocating = true;
    try {
      this.threads = locateThreads(this.stored, id, anchors).map((thread) => ({
        ...thread,
        quote: thread.quote || presentQuote(thread, anchors.text),
      }));
    } finally {
      this.isLocating = false;
    }
    const drafted = this.draft && anchors.find([this.draft.place]);
    if (this.draft && drafted) this.draft = { ...this.draft, quote: quoteOf(anchors.text, drafted) };
    const tints = [...this.unresolved, { id: NEW, ...drafted }].flatMap(({ id, from, to }) =>
      from !== undefined && to !== undefined && from < to ? { id, from, to } : [],
    );
    editor.dispatch({ effects: setTints.of(tints) });
  }

  /** Whether there is anything for `locate` to do. */
  get isInUse(): boolean {
    return !!this.draft || this.threads.length > 0 || this.stored.on(this.open.id).length > 0;
  }

  /** Begins a comment. If one is half written, it moves to this passage. */
  begin({ from, to }: Range): void {
    const [anchors, { editor, sink }] = [this.#anchors, this.open];
    if (!anchors || !editor) return;
    const selected = anchors.text.slice(from, to);
    if (selected.trim() === '') throw new Error('Select some text to comment on.');
    const range = { from: to - selected.trimStart().length, to: from + selected.trimEnd().length };
    this.#setDraft({ place: anchors.place(range), quote: quoteOf(anchors.text, range) });
    editor.dispatch({ selection: { anchor: range.to } });
    // The comment has taken the selection, which must not go with the next message too.
    sink.refresh(undefined);
    this.show(NEW, { focus: true });
  }

  post(text: string): void {
    if (!this.draft) return;
    const { quote, place } = this.draft;
    this.active = this.stored.start(this.open.id, quote, place, { text });
    this.endDraft();
  }

  endDraft(): void {
    this.draftText.text = undefined;
    this.#setDraft(undefined);
    if (this.threads.length === 0) this.isListOpen = false;
    this.open.resume();
  }

  /** Opens the list at a thread, and brings its text into view. */
  show(id: string, { focus = false } = {}): void {
    this.isListOpen = true;
    this.active = id;
    if (focus) this.focused = id;
    const { editor } = this.open;
    if (!editor) return;
    const thread = this.threads.find((each) => each.id === id);
    const from = tintsAt(editor.state).find((tint) => tint.id === id)?.from ?? thread?.from;
    if (from === undefined) return;
    if (this.open.mode !== 'editor') this.open.show('editor');
    // The list has to take its room first.
    void tick().then(() => {
      const at = Math.min(from, editor.state.doc.length);
      editor.dispatch({ effects: EditorView.scrollIntoView(at, { y: 'nearest', yMargin: 64 }) });
    });
  }

  #setDraft(draft: FileComments['draft']): void {
    this.draft = draft;
    this.open.view.app.local.set(this.#draftKey, draft?.place);
    this.locate();
  }

  get #anchors(): CanvasAnchors | undefined {
    const { canvas, workspace, id } = this.open;
    return canvas && new CanvasAnchors(workspace.volumeOf(id).id, canvas);
  }
}
