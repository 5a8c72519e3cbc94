/** The fences and colours of code blocks. The colours are those of Preview. */
import { Decoration } from '@codemirror/view';
import type { SyntaxNode } from '@lezer/common';
import type { EditorState } from '@codemirror/state';
import { findLanguage } from '$lib/domain/file-kinds';
import { Highlighter, type Span as Run } from '$lib/markdown/highlight';
import { textOf } from '../../syntax/definitions';
import type { Span } from '../../syntax/sections';
import { Label, type Drawing } from './drawing';

/** A long block is parsed from this far above the screen, and no more than the maximum in all. */
const CONTEXT = 3000;
const MAX_COLOURED = 30_000;

/** The first word after the opening fence. */
export function languageOfCode(state: EditorState, block: SyntaxNode): string {
  const info = block.getChild('CodeInfo');
  return (info && /\S+/.exec(textOf(state, info))?.[0]) ?? '';
}

/** The opening line of a block, and its closing line if it has one. */
function fencesOf({ doc }: EditorState, block: SyntaxNode): [Span?, Span?] {
  if (block.name === 'CodeBlock') return [];
  const opener = { from: block.from, to: doc.lineAt(block.from).to };
  if (block.name === 'FrontMatter') return [opener, doc.lineAt(block.to)];
  const last = block.lastChild;
  return last?.name === 'CodeMark' && last.from > opener.to ? [opener, last] : [opener];
}

export class CodeColours {
  readonly #highlighters = new Map<string, Highlighter | undefined>();
  /** The blocks of this drawing and of the last, by their language and code. */
  #runs = new Map<string, Run[]>();
  #earlier = new Map<string, Run[]>();

  /** `redraw` is called when a grammar has arrived. */
  constructor(private readonly redraw: () => void) {}

  startDrawing(): void {
    [this.#earlier, this.#runs] = [this.#runs, new Map()];
  }

  draw(drawing: Drawing, block: SyntaxNode, viewport: Span): void {
    const { state } = drawing;
    const isFrontMatter = block.name === 'FrontMatter';
    const language = isFrontMatter ? 'yaml' : languageOfCode(state, block);
    const [opener, closer] = fencesOf(state, block);
    if (!opener) return;
    const name = isFrontMatter ? 'Front matter' : (findLanguage(language)?.name ?? language);
    drawing.conceal(block, opener, new Label(name, 'cm-code-label'));
    if (closer) drawing.conceal(block, closer);

    const from = Math.max(opener.to, state.doc.lineAt(Math.max(0, viewport.from - CONTEXT)).from);
    const to = Math.min(closer?.from ?? block.to, viewport.to, from + MAX_COLOURED);
    let position = from;
    for (const { text, style } of language && to > from
      ? this.#colour(language, state.sliceDoc(from, to))
      : []) {
      if (style) drawing.add(Decoration.mark({ class: style }), position, position + text.length);
      position += text.length;
    }
  }

  #colour(language: string, code: string): Run[] {
    if (!this.#highlighters.has(language)) {
      this.#highlighters.set(language, undefined);
      // If the grammar fails to load, the code stays plain.
      Highlighter.load(language).then(
        (loaded) => loaded && this.#highlighters.set(language, loaded) && this.redraw(),
        () => undefined,
      );
    }
    const key = `${language} ${code}`;
    const runs = this.#earlier.get(key) ?? this.#highlighters.get(language)?.colour(code);
    if (runs) this.#runs.set(key, runs);
    return runs ?? [];
  }
}
