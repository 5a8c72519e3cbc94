/** Moves CSS animations along with page time, and sends the events that a browser sends only when it paints. */
import { now } from './clock';

const running = new Set<Animation>();
const openDialogs = new Set<HTMLDialogElement>();
let scrolledTo = 0;

/** Returns whether any animation has yet to end. Endless ones, such as spinners, are left alone. */
export function advanceAnimations(ms: number): boolean {
  for (const animation of document.getAnimations()) {
    const { endTime } = animation.effect?.getComputedTiming() ?? {};
    const isTimed = animation.timeline instanceof DocumentTimeline && Number.isFinite(endTime);
    if (!isTimed || animation.playState !== 'running' || running.has(animation)) continue;
    running.add(animation);
    animation.addEventListener('finish', dropIfNative, true);
  }
  for (const animation of running) {
    if (animation.playState === 'running')
      animation.currentTime = Number(animation.currentTime) + ms * animation.playbackRate;
    if (animation.playState === 'running') continue;
    running.delete(animation);
    if (animation.playState === 'finished') announceEnd(animation);
  }
  return running.size > 0;
}

function announceEnd(animation: Animation): void {
  const { target, pseudoElement } = animation.effect as KeyframeEffect;
  const init = { bubbles: true, pseudoElement: pseudoElement ?? '' };
  if (animation instanceof CSSAnimation)
    target?.dispatchEvent(
      new AnimationEvent('animationend', { ...init, animationName: animation.animationName }),
    );
  if (animation instanceof CSSTransition)
    target?.dispatchEvent(
      new TransitionEvent('transitionend', { ...init, propertyName: animation.transitionProperty }),
    );
  animation.dispatchEvent(new AnimationPlaybackEvent('finish'));
}

export function sendPaintEvents(): void {
  for (const dialog of document.querySelectorAll('dialog')) if (dialog.open) openDialogs.add(dialog);
  for (const dialog of openDialogs)
    if (!dialog.open && openDialogs.delete(dialog)) dialog.dispatchEvent(new Event('close'));
  if (scrolledTo !== scrollY) document.dispatchEvent(new Event('scroll', { bubbles: true }));
  scrolledTo = scrollY;
}

function dropIfNative(event: Event): void {
  if (event.isTrusted) event.stopImmediatePropagation();
}

export function installAnimations(): void {
  // A page gives a start in page time, which is ahead of the browser's timeline.
  const native = Object.getOwnPropertyDescriptor(Animation.prototype, 'startTime');
  const lead = (): number => now() - Number(document.timeline.currentTime);
  Object.defineProperty(Animation.prototype, 'startTime', {
    get(this: Animation): unknown {
      const start: unknown = native?.get?.call(this);
      return typeof start === 'number' ? start + lead() : start;
    },
    set(this: Animation, start: unknown) {
      native?.set?.call(this, typeof start === 'number' ? start - lead() : start);
    },
  });
  // A browser that does send these events must not send them a second time.
  for (const type of ['animationend', 'transitionend', 'close']) addEventListener(type, dropIfNative, true);
}
