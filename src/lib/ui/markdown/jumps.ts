/** Links within a text use no ids and no address, so they clash neither with another message nor with the app's routes. */

const TARGETS = {
  heading: (text: Element, index: number) => text.querySelectorAll('h1, h2, h3, h4, h5, h6')[index],
  footnote: (text: Element, number: number) => text.querySelector(`[data-footnote="${number}"]`),
  mention: (text: Element, number: number) => text.querySelector(`[data-mention="${number}"]`),
};

/** A click handler that brings a part of the same text into view, and moves the keyboard's focus there. */
export function jumpTo(kind: keyof typeof TARGETS, number: number): (event: MouseEvent) => void {
  return ({ currentTarget }) => {
    const text = (currentTarget as Element).closest('.markdown');
    const target = text && TARGETS[kind](text, number);
    if (!(target instanceof HTMLElement)) return;
    if (target.tabIndex < 0) target.tabIndex = -1;
    target.scrollIntoView({ block: kind === 'heading' ? 'start' : 'center' });
    target.focus({ preventScroll: true });
  };
}
