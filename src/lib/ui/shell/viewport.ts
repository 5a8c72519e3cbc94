import { on } from 'svelte/events';

/** Keeps an element above the on-screen keyboard in Safari, which covers the page instead of resizing it. */
export function fitVisualViewport(element: HTMLElement): (() => void) | undefined {
  const viewport = window.visualViewport;
  if (!viewport) return undefined;

  const fit = (): void => {
    const covered = viewport.scale === 1 && viewport.height < document.documentElement.clientHeight - 1;
    element.style.height = covered ? `${viewport.height}px` : '';
    element.style.top = covered ? `${viewport.offsetTop}px` : '';
  };
  const stops = [on(viewport, 'resize', fit), on(viewport, 'scroll', fit)];
  return () => stops.forEach((stop) => stop());
}
