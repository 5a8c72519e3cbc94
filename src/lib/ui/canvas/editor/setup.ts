import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, indentWithTab } from '@codemirror/commands';
import {
  bracketMatching,
  foldGutter,
  foldKeymap,
  indentOnInput,
  indentUnit,
  type LanguageSupport,
} from '@codemirror/language';
import { highlightSelectionMatches, search, searchKeymap } from '@codemirror/search';
import {
  Compartment,
  EditorState,
  type EditorStateConfig,
  type Extension,
  type Line,
} from '@codemirror/state';
import * as cm from '@codemirror/view';
import { yCollab, yUndoManagerKeymap } from 'y-codemirror.next';
import type * as Y from 'yjs';
import { grammarFor } from '$lib/markdown/highlight';
import { keepLineEnds } from './line-ends';
import { parsedNearViewport } from './near-viewport';
import { highlighting, theme } from './theme';
import { undoManager, undoOwnTyping } from './undo';

const look = new Compartment();

const PHRASES = {
  next: 'Next',
  previous: 'Previous',
  all: 'Select all',
  'match case': 'Match case',
  regexp: 'Pattern',
  'by word': 'Whole word',
  replace: 'Replace',
  'replace all': 'Replace all',
  close: 'Close',
};

/** The extensions that every editor has. Only LF ends a line, so that a stray carriage return shifts no offset. */
function basics(label: string): Extension {
  return [
    EditorState.lineSeparator.of('\n'),
    EditorState.phrases.of(PHRASES),
    cm.EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
    cm.drawSelection(),
    search({ top: true }),
    cm.keymap.of(searchKeymap),
    look.of([]),
    theme,
  ];
}

export function readOnly(label: string): Extension {
  return [basics(label), EditorState.readOnly.of(true), cm.EditorView.editable.of(false)];
}

/** An editor bound to a live text. */
export function editing(text: Y.Text): Extension {
  const undo = undoOwnTyping(text);
  return [
    basics('Canvas'),
    yCollab(text, null, { undoManager: undo.manager }),
    undoManager.of(undo.manager),
    cm.ViewPlugin.define(() => ({ destroy: () => undo.destroy() })),
    cm.EditorView.clipboardInputFilter.of((pasted) => pasted.replaceAll('\r\n', '\n')),
    keepLineEnds,
    EditorState.allowMultipleSelections.of(true),
    indentUnit.of(indentationOf(text.toJSON())),
    cm.dropCursor(),
    cm.keymap.of([...yUndoManagerKeymap, ...defaultKeymap]),
  ];
}

const sourceReading: Extension = [cm.lineNumbers(), cm.highlightSpecialChars(), highlighting];

/** Aids to editing source text, which would be in the way in formatted prose. */
const sourceEditing: Extension = [
  sourceReading,
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  foldGutter(),
  highlightSelectionMatches(),
  cm.rectangularSelection(),
  cm.highlightActiveLine(),
  cm.highlightActiveLineGutter(),
  cm.keymap.of([...closeBracketsKeymap, ...foldKeymap, indentWithTab]),
];

/** The first indented line sets the style. A single space is the inside of a block comment. */
function indentationOf(text: string): string {
  return /^(?:\t| {2,8}(?=\S))/m.exec(text)?.[0] ?? '    ';
}

export interface DisplayOptions {
  /** A language's name, alias or file extension. */
  language: string;
  wrap: boolean;
  /** Takes the place of line numbers, highlighting and the other aids for source text. */
  formatting?: Extension;
}

/** A view must know from the start that lines wrap, or it takes a very long one to fit the screen and lays all of it out. */
export function startingState(config: EditorStateConfig, wraps: boolean): EditorState {
  const effects = look.reconfigure(wraps ? cm.EditorView.lineWrapping : []);
  return EditorState.create(config).update({ effects }).state;
}

/** Sets line wrapping now, and highlighting once the grammar has loaded. Returns a function that cancels the wait. */
export function applyDisplayOptions(editor: cm.EditorView, options: DisplayOptions): () => void {
  const { language, wrap, formatting } = options;
  let cancelled = false;
  const apply = (grammar?: LanguageSupport): void => {
    if (cancelled) return;
    const extension = formatting ?? [
      editor.state.readOnly ? sourceReading : sourceEditing,
      grammar ? parsedNearViewport(grammar) : [],
      wrap ? cm.EditorView.lineWrapping : [],
    ];
    // Lines change their heights, and the one at the top of the screen is to stay there.
    const position = editor.scrollDOM.scrollTop > 0 ? [editor.scrollSnapshot()] : [];
    editor.dispatch({ effects: [look.reconfigure(extension), ...position] });
  };
  const description = formatting ? undefined : grammarFor(language);
  apply(description?.support);
  // If the grammar fails to load, the text stays plain.
  if (!description?.support) description?.load().then(apply, () => undefined);
  return () => (cancelled = true);
}

/** Selects a range of lines, counted from 1, and brings it into view. */
export function goToLines(editor: cm.EditorView, [first, last]: [number, number]): void {
  const { doc } = editor.state;
  const line = (number: number): Line => doc.line(Math.max(1, Math.min(number, doc.lines)));
  const [{ from }, { to }] = [line(first), line(last)];
  editor.dispatch({
    selection: { anchor: from, head: to },
    effects: cm.EditorView.scrollIntoView(from, { y: 'center' }),
  });
  editor.focus();
}
