/** The bullets, numbers and checkboxes that hang before list items and footnotes. */
import { syntaxTree } from '@codemirror/language';
import { WidgetType, type EditorView } from '@codemirror/view';
import type { SyntaxNode } from '@lezer/common';
import { definitions, footnoteLabel, textOf } from '../../syntax/definitions';
import type { Drawing } from './drawing';
import { containersOf, taskBoxOf } from './prefix';

const BULLETS = ['disc', 'circle', 'square'];

/** Ticks or clears the task on the line of a position. It returns false if there is none. */
export function toggleTask(view: EditorView, position: number): boolean {
  const { state } = view;
  const item = containersOf(syntaxTree(state).resolveInner(state.doc.lineAt(position).to, -1)).at(-1);
  const box = item && taskBoxOf(item);
  if (!box || state.readOnly) return false;
  const insert = textOf(state, box) === '[ ]' ? 'x' : ' ';
  view.dispatch({ changes: { from: box.from + 1, to: box.to - 1, insert }, userEvent: 'input' });
  return true;
}

class Marker extends WidgetType {
  constructor(
    /** A bullet's shape, or `number`, `note` or `task`. */
    readonly kind: string,
    /** A number as it is shown, or a task's box as it is written. */
    readonly label: string,
    /** How far its item's text starts before that of the line, as a CSS length. */
    readonly outdent: string,
  ) {
    super();
  }

  override eq({ kind, label, outdent }: Marker): boolean {
    return kind === this.kind && label === this.label && outdent === this.outdent;
  }

  toDOM(view: EditorView): HTMLElement {
    const marker = document.createElement('span');
    marker.className = `cm-marker cm-marker-${this.kind}`;
    marker.style.setProperty('--outdent', this.outdent);
    if (this.kind === 'task') marker.append(this.#checkbox(view));
    else marker.dataset.label = this.label;
    return marker;
  }

  #checkbox(view: EditorView): HTMLElement {
    const box = document.createElement('input');
    Object.assign(box, { type: 'checkbox', ariaLabel: 'Done', tabIndex: -1 });
    Object.assign(box, { checked: this.label !== '[ ]', disabled: view.state.readOnly });
    box.addEventListener('change', () => toggleTask(view, view.posAtDOM(box)));
    const label = document.createElement('label');
    label.className = 'task';
    label.toggleAttribute('data-repeats', true);
    // The cursor and the focus stay where they are.
    label.addEventListener('mousedown', (event) => event.preventDefault());
    label.append(box);
    return label;
  }

  override ignoreEvent(): boolean {
    return this.kind === 'task';
  }
}

/** Items count on from the first one's number, whatever their own numbers are. */
function numberOf({ state, numbers }: Drawing, item: SyntaxNode, list: SyntaxNode): number {
  const known = numbers.get(list.from);
  const cursor = item.cursor();
  let steps = 0;
  let first = item.from;
  while (first !== known?.from && cursor.prevSibling()) {
    if (cursor.name === 'ListItem') [steps, first] = [steps + 1, cursor.from];
  }
  const number = steps + (first === known?.from ? known.number : parseInt(state.sliceDoc(first, first + 16)));
  numbers.set(list.from, { from: item.from, number });
  return number;
}

export function markerOf(drawing: Drawing, item: SyntaxNode, outdent: string): WidgetType {
  const { state } = drawing;
  if (item.name === 'Footnote') {
    const number = state.field(definitions).footnotes.get(footnoteLabel(state, item.firstChild ?? item));
    return new Marker('note', `[${number}]`, outdent);
  }
  const box = taskBoxOf(item);
  if (box) return new Marker('task', textOf(state, box), outdent);
  if (item.parent?.name === 'OrderedList')
    return new Marker('number', `${numberOf(drawing, item, item.parent)}.`, outdent);
  const depth = containersOf(item).filter(({ name }) => name === 'ListItem').length;
  return new Marker(BULLETS[depth - 1] ?? 'square', '', outdent);
}
