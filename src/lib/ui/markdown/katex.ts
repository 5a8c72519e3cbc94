import katex from 'katex';
import 'katex/dist/katex.min.css';
import { formulaSource, katexOptions } from '$lib/markdown/katex-options';

/** The only place where anything but Svelte builds a message's DOM. KaTeX makes nodes, and parses no HTML. */
export function renderFormula(element: HTMLElement, tex: string, display: boolean): void {
  katex.render(tex, element, katexOptions(tex, display));
}

/** A typeset formula holds its symbols twice and out of order. While the browser copies, its source stands in for it. */
function copyAsSource(): void {
  const selection = getSelection();
  if (!selection?.rangeCount || selection.isCollapsed) return;
  const range = selection.getRangeAt(0);
  const selected = [...document.querySelectorAll<HTMLElement>('.formula > :not([hidden])')].filter(
    (formula) => range.intersectsNode(formula),
  );
  for (const formula of selected) {
    const tex = formula.querySelector('annotation')?.textContent ?? '';
    const source = new Text(formulaSource(tex, formula.matches('.katex-display')));
    formula.after(source);
    if (formula.contains(range.startContainer)) range.setStartBefore(formula);
    if (range.comparePoint(source, source.length) > 0) range.setEndAfter(source);
    formula.hidden = true;
    requestAnimationFrame(() => {
      source.remove();
      formula.hidden = false;
    });
  }
}

document.addEventListener('copy', copyAsSource);
