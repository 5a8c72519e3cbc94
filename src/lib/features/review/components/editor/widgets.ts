import { Facet } from '@codemirror/state';
import { WidgetType, type EditorView } from '@codemirror/view';
import { countLines } from '$lib/base/text';

export type Verdict = 'keep' | 'revert';

/** Carries out the user's choice for the change with this id. */
export const onVerdict = Facet.define<(verdict: Verdict, id: string) => void>();

/** Laying out more would hold up the page. Revisions shows all of it. */
const MAX_SHOWN_CHARACTERS = 4000;
const BUTTONS = {
  keep: { label: 'Keep', keys: 'Alt+Enter', icon: 'M5 13l4.5 4.5L19 7' },
  revert: { label: 'Revert', keys: 'Alt+Shift+Enter', icon: 'M9 5L4 10l5 5M4 10h11a5 5 0 0 1 0 10h-3' },
};
const SVG = 'http://www.w3.org/2000/svg';

function element(tag: 'div' | 'span' | 'del' | 'ins', className: string): HTMLElement {
  return Object.assign(document.createElement(tag), { className });
}

/** The style shows the text from an attribute, so that copying and the spelling check meet only the file's own. */
function struckOut(text: string): HTMLElement {
  const words = element('del', 'cm-removed');
  words.dataset.text = text;
  return words;
}

/** Each cell has its source, and the text that a formatted editor shows instead. */
function rowOf(line: string, alignments: string[]): HTMLElement {
  const row = element('div', /^[\s|:-]*-[\s|:-]*$/.test(line) ? 'cm-removedRuler' : '');
  for (const source of line.split(/(?<!\\)(?=\|(?!\s*$))/)) {
    const cell = element('span', '');
    cell.style.textAlign = alignments[row.childElementCount] ?? '';
    const words = row.appendChild(cell).appendChild(struckOut(source));
    words.dataset.cell = source
      .replace(/(?<!\\)\|/g, '')
      .replaceAll('\\|', '|')
      .trim();
  }
  return row;
}

/** Text that the agent removed. Whole lines stand above the line that followed them. */
export class Removal extends WidgetType {
  /** With `buttonsFor`, the change's buttons follow the lines. */
  constructor(
    readonly text: string,
    /** `rows` are those of a Markdown table. */
    readonly shape: 'words' | 'lines' | 'rows',
    readonly buttonsFor: string | undefined,
    /** The `text-align` of each column, for rows. */
    readonly alignments: string[],
  ) {
    super();
  }

  override eq({ text, shape, buttonsFor, alignments }: Removal): boolean {
    return (
      String(alignments) === String(this.alignments) &&
      text === this.text &&
      shape === this.shape &&
      buttonsFor === this.buttonsFor
    );
  }

  toDOM(view: EditorView): HTMLElement {
    if (this.shape === 'words') return struckOut(this.#shown);
    const rows =
      this.shape === 'rows' ? this.#shown.split('\n').map((line) => rowOf(line, this.alignments)) : undefined;
    const block = element('div', rows ? 'cm-removedLines cm-removedRows' : 'cm-removedLines');
    block.append(...(rows ?? [struckOut(this.#shown)]));
    const end = rows?.at(-1)?.lastElementChild ?? block;
    if (this.buttonsFor) end.append(new Buttons(this.buttonsFor).toDOM(view));
    return block;
  }

  get #shown(): string {
    const { text } = this;
    if (text.trim() === '') return text.slice(0, 40).replaceAll('\n', '↵');
    if (text.length <= MAX_SHOWN_CHARACTERS) return this.shape === 'words' ? text : text.trimEnd();
    const start = text.slice(0, MAX_SHOWN_CHARACTERS).toWellFormed();
    const more = countLines(text) - countLines(start);
    return more > 0 ? `${start}… (${more} more lines)` : `${start}…`;
  }

  /** A click on it puts the cursor beside it. */
  override ignoreEvent({ target }: Event): boolean {
    return target instanceof Element && target.closest('button') !== null;
  }
}

/** Stands for an added line break, which has nothing to tint. */
export class LineBreak extends WidgetType {
  override eq(): boolean {
    return true;
  }

  toDOM(): HTMLElement {
    const sign = element('ins', 'cm-inserted');
    sign.dataset.text = '↵';
    return sign;
  }
}

/** Keep and Revert for one change. */
export class Buttons extends WidgetType {
  constructor(
    readonly id: string,
    readonly isBlock = false,
  ) {
    super();
  }

  override eq({ id, isBlock }: Buttons): boolean {
    return id === this.id && isBlock === this.isBlock;
  }

  toDOM(view: EditorView): HTMLElement {
    const pair = element('span', 'cm-verdicts');
    pair.append(this.#button(view, 'keep'), this.#button(view, 'revert'));
    if (!this.isBlock) return pair;
    const line = element('div', 'cm-verdictLine');
    line.append(pair);
    return line;
  }

  #button(view: EditorView, verdict: Verdict): HTMLElement {
    const { label, keys, icon } = BUTTONS[verdict];
    const button = Object.assign(document.createElement('button'), {
      type: 'button',
      className: `cm-${verdict}`,
      title: `${label} (${keys})`,
      ariaLabel: label,
      ariaKeyShortcuts: keys,
      // Moving the focus could redraw the line, and take the button away before it is released.
      onmousedown: (event: MouseEvent) => event.preventDefault(),
      onclick: () => view.state.facet(onVerdict)[0]?.(verdict, this.id),
    });
    const picture = button.appendChild(document.createElementNS(SVG, 'svg'));
    picture.setAttribute('viewBox', '0 0 24 24');
    picture.ariaHidden = 'true';
    picture.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', icon);
    return button;
  }
}
