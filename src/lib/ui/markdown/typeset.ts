import { messageOf } from '$lib/base/errors';
import { schedule } from './scheduler';

let loading: Promise<typeof import('./katex')> | undefined;

function forget(error: unknown): never {
  loading = undefined;
  throw error;
}

/** Shows a formula's source, then typesets it. One that KaTeX refuses stays as source, with the reason. */
export function typeset(element: HTMLElement, tex: string, display: boolean): () => void {
  let wanted = true;
  element.textContent = tex;
  element.removeAttribute('title');

  async function render(): Promise<void> {
    const { renderFormula } = await (loading ??= import('./katex').catch(forget));
    await schedule(() => wanted && renderFormula(element, tex, display));
  }

  render().catch((error: unknown) => {
    if (!wanted) return;
    element.textContent = tex;
    element.title = messageOf(error);
  });
  return () => (wanted = false);
}
