import katex from 'katex';
import 'katex/dist/katex.min.css';
import { KATEX_OPTIONS } from '$lib/markdown/katex-options';

/** The only place where anything but Svelte builds a message's DOM. KaTeX makes nodes, and parses no HTML. */
export function renderFormula(element: HTMLElement, tex: string, displayMode: boolean): void {
  katex.render(tex, element, { ...KATEX_OPTIONS, displayMode });
}
