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

/** Text that the agent removed. Whole lines stand above the line that followed them. */
export class Removal extends WidgetType {
  /** With `buttonsFor`, the change's buttons follow the lines. */
  constructor(
    readonly text: string,
    readonly isBlock: boolean,
    readonly buttonsFor?: string,
  ) {
    super();
  }

  override eq({ text, isBlock, buttonsFor }: Removal): boolean {
    return text === this.text && isBlock === this.isBlock && buttonsFor === this.buttonsFor;
  }

  toDOM(view: EditorView): HTMLElement {
    const words = document.createElement('del');
    words.className = 'cm-removed';
    // The style shows it from there, so that copying and the spelling check meet only the file's own text.
    words.dataset.text = this.#shown;
    if (!this.isBlock) return words;
    const lines = document.createElement('div');
    lines.className = 'cm-removedLines';
    lines.append(words, ...(this.buttonsFor ? [new Buttons(this.buttonsFor).toDOM(view)] : []));
    return lines;
  }

  get #shown(): string {
    const { text } = this;
    if (text.trim() === '') return text.slice(0, 40).replaceAll('\n', '↵');
    if (text.length <= MAX_SHOWN_CHARACTERS) return this.isBlock ? text.trimEnd() : text;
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
    const sign = Object.assign(document.createElement('ins'), { className: 'cm-inserted' });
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
    const pair = document.createElement('span');
    pair.className = 'cm-verdicts';
    pair.append(this.#button(view, 'keep'), this.#button(view, 'revert'));
    if (!this.isBlock) return pair;
    const line = Object.assign(document.createElement('div'), { className: 'cm-verdictLine' });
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
