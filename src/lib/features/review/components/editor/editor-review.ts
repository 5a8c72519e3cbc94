/** Connects a file's review to its editor. */
import { Prec, type Extension } from '@codemirror/state';
import { EditorView, keymap, type ViewUpdate } from '@codemirror/view';
import { ySyncAnnotation } from 'y-codemirror.next';
import { nextTask } from '$lib/base/async';
import { Signal, type Unsubscribe } from '$lib/base/signal';
import { excerpt } from '$lib/base/text';
import { extendEditor } from '$lib/ui/canvas/editor/extend';
import { readableEdits } from '$lib/workspace/merging/word-diff';
import type { Change, FileReview } from '../../file-review';
import { changeAtCursor, changeMarks, changesIn, showChanges, type ShownChange } from './marks';
import { onVerdict, type Verdict } from './widgets';

/** Marks that typing has touched are laid out again after this long a pause. */
const PAUSE_MS = 300;
/** Comparing many changes leaves the page free after each stretch of this length. */
const STRETCH_MS = 20;
/** A longer change is shown as its old text and its new, without comparing their words. */
const MAX_COMPARED_CHARACTERS = 20_000;

interface Callbacks {
  onVerdict(verdict: Verdict, id: string): void;
  onError(error: unknown): void;
}

export class EditorReview {
  readonly count = new Signal(0);
  /** Each change as it was last compared, by its id. */
  #compared = new Map<string, { text: string; words: ShownChange['words'] }>();
  #missing = 0;
  #seen = new Set<string>();
  #pause: ReturnType<typeof setTimeout> | undefined;
  /** Counts the refreshes, so that one which is overtaken gives up. */
  #turn = 0;

  constructor(
    private readonly review: FileReview,
    private readonly editor: EditorView,
    private readonly callbacks: Callbacks,
  ) {}

  start(): Unsubscribe {
    const remove = extendEditor(this.editor, this.#extension());
    const unwatch = this.review.watch(() => this.#refresh());
    // An old text that could not be fetched may be within reach now.
    const retry = (): void => this.#refresh();
    addEventListener('online', retry);
    return () => {
      removeEventListener('online', retry);
      this.#turn++;
      clearTimeout(this.#pause);
      unwatch();
      remove();
    };
  }

  /** Puts the cursor at the next or the previous change, going round at the ends. */
  step(direction: 1 | -1): boolean {
    const { state } = this.editor;
    const { head } = state.selection.main;
    const all = changesIn(state).filter(({ words }) => words.length > 0);
    const here = changeAtCursor(state)?.from ?? head;
    const change =
      direction > 0
        ? (all.find(({ from }) => from > head) ?? all[0])
        : (all.findLast(({ from }) => from < here) ?? all.at(-1));
    if (!change) return false;
    const words = describe(change.old, state.sliceDoc(change.from, change.to));
    this.editor.dispatch({
      selection: { anchor: change.from },
      effects: [
        EditorView.scrollIntoView(change.from, { y: 'center' }),
        EditorView.announce.of(`Change ${all.indexOf(change) + 1} of ${all.length}. ${words}`),
      ],
    });
    return true;
  }

  /** Puts the cursor at a change, without scrolling. */
  select(id: string): void {
    const change = changesIn(this.editor.state).find((each) => each.id === id);
    if (change) this.editor.dispatch({ selection: { anchor: change.from } });
  }

  #extension(): Extension {
    const decide = (verdict: Verdict) => (view: EditorView) => {
      const change = changeAtCursor(view.state);
      if (change) this.callbacks.onVerdict(verdict, change.id);
      return change !== undefined;
    };
    return [
      changeMarks,
      onVerdict.of((verdict, id) => this.callbacks.onVerdict(verdict, id)),
      Prec.high(
        keymap.of([
          { key: 'Alt-Enter', run: decide('keep'), shift: decide('revert') },
          { key: 'Alt-F5', run: () => this.step(1), shift: () => this.step(-1) },
        ]),
      ),
      EditorView.updateListener.of((update) => {
        if (!update.docChanged || (this.#pause === undefined && !mayAffectMarks(update))) return;
        clearTimeout(this.#pause);
        this.#pause = setTimeout(() => this.#refresh(), PAUSE_MS);
      }),
    ];
  }

  #refresh(): void {
    clearTimeout(this.#pause);
    this.#pause = undefined;
    this.#show(++this.#turn).catch((error: unknown) => this.callbacks.onError(error));
  }

  async #show(turn: number): Promise<void> {
    for (;;) {
      const changes = await this.review.changes();
      if (turn !== this.#turn) return;
      const shown = this.#compare(changes);
      if (shown) return this.#dispatch(shown);
      await nextTask();
    }
  }

  /** Undefined if the time ran out. What was compared until then is kept for the next call. */
  #compare(changes: Change[]): ShownChange[] | undefined {
    const deadline = performance.now() + STRETCH_MS;
    const shown: ShownChange[] = [];
    for (const change of changes) {
      const { from, to, old, id } = change;
      const text = this.editor.state.sliceDoc(from, to);
      const known = this.#compared.get(id);
      const words = known?.text === text ? known.words : wordsOf(old, text);
      this.#compared.set(id, { text, words });
      if (words !== known?.words && performance.now() > deadline) return undefined;
      shown.push({ ...change, words });
    }
    return shown;
  }

  /** Scrolls to the first change that is new, unless the user is at work in the editor. */
  #dispatch(shown: ShownChange[]): void {
    const { editor } = this;
    const visible = shown.filter(({ words }) => words.length > 0);
    const first = editor.hasFocus ? undefined : visible.find(({ id }) => !this.#seen.has(id));
    this.#seen = new Set(shown.map(({ id }) => id));
    this.#compared = new Map([...this.#compared].filter(([id]) => this.#seen.has(id)));
    const reveal = first ? [EditorView.scrollIntoView(first.from, { yMargin: 80 })] : [];
    editor.dispatch({ effects: [showChanges.of(shown), ...reveal] });
    this.count.set(visible.length);
    const missing = this.review.missing();
    if (missing.length > this.#missing) this.callbacks.onError(new Error(missing[0]));
    this.#missing = missing.length;
  }
}

function wordsOf(old: string, text: string): ShownChange['words'] {
  const isLong = old.length + text.length > MAX_COMPARED_CHARACTERS;
  return isLong && old !== text ? [{ from: 0, to: old.length, text }] : readableEdits(old, text);
}

/** Text from another writer may be what a mark has been waiting for. */
function mayAffectMarks({ transactions, changes, startState }: ViewUpdate): boolean {
  let affects = transactions.some((each) => each.annotation(ySyncAnnotation));
  changes.iterChangedRanges((from, to) => (affects ||= changesIn(startState, from, to).length > 0));
  return affects;
}

function describe(old: string, text: string): string {
  const [before, after] = [excerpt(old, 200), excerpt(text, 200)];
  if (before && after) return `“${before}” became “${after}”`;
  return before ? `Removed “${before}”` : after ? `Added “${after}”` : 'Spacing changed';
}
