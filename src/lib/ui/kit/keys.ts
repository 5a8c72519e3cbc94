/** Safari ends a composition before it reports the key, which then has only its legacy code to show for it. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

/** Enter without Shift, and not the Enter that confirms an input method's candidate. */
export function isSubmitEnter(event: KeyboardEvent): boolean {
  return event.key === 'Enter' && !event.shiftKey && !isComposing(event);
}

/** Where an arrow, Home or End key leads in a list that wraps around; undefined for any other key. */
export function indexAfterKey(
  key: string,
  index: number,
  count: number,
  axis: 'vertical' | 'horizontal' = 'vertical',
): number | undefined {
  const [previous, next] = axis === 'vertical' ? ['ArrowUp', 'ArrowDown'] : ['ArrowLeft', 'ArrowRight'];
  if (key === next) return (index + 1) % count;
  if (key === previous) return (index <= 0 ? count : index) - 1;
  if (key === 'Home') return 0;
  if (key === 'End') return count - 1;
  return undefined;
}

/** The name of the key that shortcuts use on this platform. */
export const MODIFIER = /Mac|iPhone|iPad/.test(globalThis.navigator?.userAgent) ? '⌘' : 'Ctrl';
