import type { EditorState, Range } from '@codemirror/state';
import { Decoration, WidgetType } from '@codemirror/view';
import type { SyntaxNode } from '@lezer/common';
import { mustShowSource } from '$lib/ui/canvas/editor/shown-as-source';
import type { Span } from '../../syntax/sections';
import { hasCursor } from './cursors';

const HIDDEN = Decoration.replace({});
const MARK = Decoration.mark({ class: 'cm-mark', attributes: { spellcheck: 'false' } });

/** A few characters that stand for others. */
export class Label extends WidgetType {
  constructor(
    readonly text: string,
    readonly className = '',
    readonly tag = 'span',
  ) {
    super();
  }

  override eq({ text, className, tag }: Label): boolean {
    return text === this.text && className === this.className && tag === this.tag;
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement(this.tag), {
      className: this.className,
      textContent: this.text,
    });
  }

  override ignoreEvent(): boolean {
    return false;
  }
}

/** Collects the decorations of what is on screen. */
export class Drawing {
  readonly ranges: Range<Decoration>[] = [];
  /** The last numbered item that was drawn in each list, by the list's start. */
  readonly numbers = new Map<number, { from: number; number: number }>();

  constructor(readonly state: EditorState) {}

  add(decoration: Decoration, from: number, to = from): void {
    if (decoration.point || to > from) this.ranges.push(decoration.range(from, to));
  }

  isOpen({ from, to }: Span): boolean {
    return hasCursor(this.state, from, to);
  }

  mustShow(from: number, to: number): boolean {
    return mustShowSource(this.state, from, to);
  }

  /** Hides marks of a node, or puts a widget in their place. With the cursor in that node, they are only faint. */
  conceal(owner: SyntaxNode, { from, to }: Span, widget?: WidgetType): void {
    if (to <= from) return;
    // The editor does not let a view's plugin hide a line end.
    const isShown = this.isOpen(owner) || this.mustShow(from, to) || to > this.state.doc.lineAt(from).to;
    this.add(isShown ? MARK : widget ? Decoration.replace({ widget }) : HIDDEN, from, to);
  }

  /** Shows text as marks that stay in sight. */
  fade({ from, to }: Span): void {
    this.add(MARK, from, to);
  }
}
