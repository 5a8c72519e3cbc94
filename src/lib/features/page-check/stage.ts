/** Holds a check's frame where the user cannot see it, hear it with a screen reader, or reach it. */

const PHONE_WIDTH = 600;

/** The element is removed when `signal` aborts. */
export function openStage(width: number, signal: AbortSignal): HTMLElement {
  const stage = document.createElement('div');
  // A frame under `display: none` has no layout. Being fixed, this one never makes the app scroll.
  stage.style.cssText = 'position: fixed; top: 0; left: 0; visibility: hidden; pointer-events: none';
  stage.style.width = `${width}px`;
  stage.style.height = `${width < PHONE_WIDTH ? 844 : 784}px`;
  stage.inert = true;
  stage.ariaHidden = 'true';
  document.body.append(stage);
  keepFocusOut(stage, signal);
  signal.addEventListener('abort', () => stage.remove());
  return stage;
}

/** Neither `inert` nor hiding stops a frame from taking the focus. Its script does (frame/stand-ins/focus.ts), unless a page gets around that. */
function keepFocusOut(stage: HTMLElement, signal: AbortSignal): void {
  let last = document.activeElement;
  const giveBack = (): void => {
    if (!stage.contains(document.activeElement)) return;
    window.focus();
    if (last instanceof HTMLElement) last.focus({ preventScroll: true });
  };
  addEventListener('focusin', () => (last = document.activeElement), { signal });
  addEventListener('blur', () => setTimeout(giveBack), { signal });
  signal.addEventListener('abort', giveBack);
}
