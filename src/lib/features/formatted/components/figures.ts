/** Formulas, diagrams, pictures and rules, drawn by the same components as in Preview. */
import type { EditorState, Extension } from '@codemirror/state';
import type { WidgetType } from '@codemirror/view';
import type { SyntaxNode } from '@lezer/common';
import { findLanguage } from '$lib/domain/file-kinds';
import { filePath, isDataImage } from '$lib/markdown/addresses';
import { readFormula } from '$lib/markdown/math-inline';
import Formula from '$lib/ui/markdown/Formula.svelte';
import { textOf } from '../syntax/definitions';
import { addressOf, wordsOf } from '../syntax/links';
import { languageOfCode } from './view/code';
import { Label } from './view/drawing';
import { picturesAhead } from './view/pictures-ahead';
import { nodeWidgets } from './view/widgets';
import { ComponentWidget } from './component-widget.svelte';
import DiagramFigure from './DiagramFigure.svelte';
import Picture from './Picture.svelte';

/** An embedded picture's address is cut short on screen if it is longer than this. */
const LONG_ADDRESS = 200;

/** A node's text without the marks of the quotes that it is in. */
function contentOf(state: EditorState, node: SyntaxNode): string {
  let [text, from] = ['', node.from];
  for (const mark of node.getChildren('QuoteMark'))
    [text, from] = [text + state.sliceDoc(from, mark.from), mark.to];
  return text + state.sliceDoc(from, node.to);
}

function formula(tex: string, display: boolean): WidgetType {
  return new ComponentWidget(
    Formula,
    { tex, display },
    display ? { class: 'cm-figure', height: 60 } : { class: 'cm-formula' },
  );
}

function inlineFormula(node: SyntaxNode, state: EditorState): WidgetType | undefined {
  // What follows a formula decides whether it is one, and the parser has settled that.
  const found = readFormula(contentOf(state, node), 0);
  return found && formula(found.tex, found.display);
}

function blockFormula(node: SyntaxNode, state: EditorState): WidgetType | undefined {
  const written = contentOf(state, node).trim();
  const tex = written.startsWith('\\begin') ? written : written.slice(2, -2).trim();
  return tex ? formula(tex, true) : undefined;
}

function diagram(node: SyntaxNode, state: EditorState): WidgetType | undefined {
  if (findLanguage(languageOfCode(state, node))?.id !== 'mermaid' || node.getChildren('CodeMark').length < 2)
    return undefined;
  const source = node
    .getChildren('CodeText')
    .map((text) => textOf(state, text))
    .join('');
  return new ComponentWidget(DiagramFigure, { source }, { class: 'cm-figure', height: 240 });
}

function picture(node: SyntaxNode, state: EditorState): WidgetType | undefined {
  const address = addressOf(state, node) ?? '';
  if (!isDataImage(address) && !filePath(address)) return undefined;
  return new ComponentWidget(
    Picture,
    { address, alt: textOf(state, wordsOf(node)) },
    { class: 'cm-picture', height: 240 },
  );
}

function pictureData({ from, to }: SyntaxNode, state: EditorState): WidgetType | undefined {
  const start = state.sliceDoc(from, from + 40);
  return to - from > LONG_ADDRESS && isDataImage(start) ? new Label(`${start}…`) : undefined;
}

export const figures: Extension = [
  picturesAhead,
  nodeWidgets.of({ node: 'InlineMath', widget: inlineFormula, atCursor: 'source' }),
  nodeWidgets.of({ node: 'BlockMath', widget: blockFormula, atCursor: 'both' }),
  nodeWidgets.of({ node: 'FencedCode', widget: diagram, atCursor: 'both' }),
  nodeWidgets.of({ node: 'Image', widget: picture, atCursor: 'both' }),
  nodeWidgets.of({ node: 'URL', widget: pictureData, atCursor: 'widget' }),
  nodeWidgets.of({ node: 'HorizontalRule', widget: () => new Label('', 'cm-rule'), atCursor: 'source' }),
];
