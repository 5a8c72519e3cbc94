/** The editor's handling of pastes and drops in a Markdown text. */
import { Prec, type Extension } from '@codemirror/state';
import { ViewPlugin, type EditorView, type ViewUpdate } from '@codemirror/view';
import { messageOf } from '$lib/base/errors';
import { undoManager } from '$lib/ui/canvas/editor/undo';
import { attempt, toast } from '$lib/ui/kit/toast';
import { MARKDOWN_MARK } from '../markup';
import { linkOver, optionsAt, plainPaste, richPaste, type Pasted, type PasteResult } from '../paste';
import { isPictureFile, type Destination } from '../pictures';
import { isInCell, isLiteral, type Insertion, type Range } from '../place';

const SLOW_MS = 1500;

/** It is a step of its own for Undo, however soon it follows typing. */
function insert(editor: EditorView, change: Insertion, movesCursor = true): void {
  const [undo] = editor.state.facet(undoManager);
  undo?.stopCapturing();
  editor.dispatch({
    changes: change,
    selection: movesCursor ? { anchor: change.from + change.insert.length } : undefined,
    scrollIntoView: movesCursor,
    userEvent: 'input.paste',
  });
  undo?.stopCapturing();
}

function readClipboard(data: DataTransfer): Pasted {
  const [text, html] = [data.getData('text/plain'), data.getData('text/html')];
  const isSource =
    text !== '' && (data.types.includes('vscode-editor-data') || html.includes(` ${MARKDOWN_MARK}=`));
  return {
    text,
    html: isSource ? '' : html,
    rtf: data.getData('text/rtf'),
    pictures: [...data.files].filter(isPictureFile),
  };
}

class Pasting {
  /** The last key was Mod-Shift-V. */
  wantsPlain = false;
  /** The places of pastes that wait for the converter or for their pictures to be saved. */
  readonly #waiting = new Set<Range>();

  constructor(
    private readonly editor: EditorView,
    private readonly destination: () => Destination,
  ) {}

  /** What is typed meanwhile comes after the paste, and is never replaced by it. */
  update({ changes }: ViewUpdate): void {
    for (const range of this.#waiting) {
      const isTouched = changes.touchesRange(range.from, range.to);
      range.from = changes.mapPos(range.from, -1);
      range.to = isTouched ? range.from : changes.mapPos(range.to, -1);
    }
  }

  destroy(): void {
    this.#waiting.clear();
  }

  /** False leaves the paste to the editor, which takes the plain text. */
  paste(data: DataTransfer): boolean {
    const { editor, wantsPlain } = this;
    const { state } = editor;
    const { from, to } = state.selection.main;
    const range = { from, to };
    const pasted = readClipboard(data);
    this.wantsPlain = false;
    if (state.selection.ranges.length > 1) return false;

    const isPlain = pasted.text !== '' && (wantsPlain || isLiteral(state, range));
    const link = isPlain ? undefined : linkOver(state, range, pasted.text);
    if (link) insert(editor, link);
    else if (!isPlain && (pasted.html || pasted.pictures.length > 0)) this.insertRich(pasted, range);
    else if (pasted.text && (isPlain || from < to || isInCell(state, range)))
      insert(editor, plainPaste(pasted.text).fit(state, range));
    else return false;
    return true;
  }

  insertRich(pasted: Pasted, range: Range): void {
    const { editor } = this;
    this.#waiting.add(range);
    const place = ({ fit, note }: PasteResult): void => {
      if (!this.#waiting.has(range)) return;
      const { from, to } = editor.state.selection.main;
      insert(editor, fit(editor.state, { ...range }), from === range.from && to === range.to);
      if (note) toast(note);
    };
    const slow = setTimeout(() => toast('Still pasting. You can go on writing.'), SLOW_MS);
    void attempt(async () => {
      try {
        place(await richPaste(this.destination(), pasted, () => optionsAt(editor.state, range)));
      } catch (error) {
        if (!pasted.html || !pasted.text) throw error;
        place(plainPaste(pasted.text, `That was pasted as plain text. ${messageOf(error)}`));
      } finally {
        clearTimeout(slow);
        this.#waiting.delete(range);
      }
    });
  }

  drop({ dataTransfer, clientX: x, clientY: y }: DragEvent): boolean {
    const files = [...(dataTransfer?.files ?? [])];
    const pictures = files.filter(isPictureFile);
    if (pictures.length === 0) return false;
    if (pictures.length < files.length) toast('Only the pictures were added to the document.');
    const at = this.editor.posAtCoords({ x, y }, false);
    this.editor.dispatch({ selection: { anchor: at } });
    this.editor.focus();
    this.insertRich({ text: '', html: '', rtf: '', pictures }, { from: at, to: at });
    return true;
  }
}

export function pasting(destination: () => Destination): Extension {
  const plugin = ViewPlugin.define((editor) => new Pasting(editor, destination), {
    eventObservers: {
      keydown({ key, shiftKey, ctrlKey, metaKey }) {
        this.wantsPlain = shiftKey && (ctrlKey || metaKey) && key.toLowerCase() === 'v';
      },
    },
    eventHandlers: {
      paste({ clipboardData }) {
        return clipboardData !== null && this.paste(clipboardData);
      },
      drop(event) {
        return this.drop(event);
      },
    },
  });
  return Prec.highest(plugin);
}
