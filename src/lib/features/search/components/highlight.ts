import { throttle } from '$lib/base/async';
import type { Unsubscribe } from '$lib/base/signal';
import { rangesIn, type Match } from './matches';

const REPAINT_MS = 50;
/** The virtual list goes on correcting a jump until it has measured nothing for 150 ms. */
const SETTLE_MS = 200;
/** A correction that comes late undoes the scroll to a match, so the match's place is checked again. */
const CHECKS_AFTER_JUMP = 3;

function messageOf(transcript: Element, item: string): Element | null {
  return transcript.querySelector(`[data-item="${CSS.escape(item)}"]`);
}

/** The range of a match on screen. The rendered message can have a different number of matches than its source. */
function rangeOf(transcript: Element, pattern: RegExp, { item, nth }: Match): Range | undefined {
  const message = messageOf(transcript, item);
  const ranges = message ? rangesIn(message, pattern) : [];
  return ranges[nth] ?? ranges.at(-1);
}

function watch(transcript: Element, onchange: () => void): Unsubscribe {
  const observer = new MutationObserver(onchange);
  observer.observe(transcript, { subtree: true, childList: true, characterData: true });
  return () => observer.disconnect();
}

/** Keeps the matches on screen highlighted as messages come and go, without touching their elements. */
export function highlight(transcript: Element, pattern: RegExp, current?: Match): Unsubscribe | undefined {
  if (!('highlights' in CSS)) return undefined;
  function paint(): void {
    const all = new Highlight();
    for (const message of transcript.querySelectorAll('[data-item]')) {
      for (const range of rangesIn(message, pattern)) all.add(range);
    }
    const range = current && rangeOf(transcript, pattern, current);
    CSS.highlights.set('found', all).set('found-current', range ? new Highlight(range) : new Highlight());
  }
  const timer = throttle(REPAINT_MS, paint);
  const stop = watch(transcript, () => timer.schedule());
  paint();
  return () => {
    stop();
    timer.cancel();
    for (const name of ['found', 'found-current']) CSS.highlights.delete(name);
  };
}

/** Brings a match into view. `reveal` asks the transcript for its message, if that is not drawn. */
export function scrollTo(
  transcript: Element,
  pattern: RegExp,
  match: Match,
  reveal: () => void,
): Unsubscribe {
  let revealed = false;
  let checks = 0;
  const timer = throttle(SETTLE_MS, arrive);
  const recheck = throttle(2 * SETTLE_MS, arrive);
  const stop = watch(transcript, () => timer.schedule());
  function arrive(): void {
    const message = messageOf(transcript, match.item);
    if (!message) {
      // A transcript that is still opening may be about to draw it anyway.
      if (!revealed && transcript.querySelector('[data-item]')) {
        revealed = true;
        reveal();
      }
      return;
    }
    stop();
    const scroller = transcript.firstElementChild;
    const before = scroller?.scrollTop;
    const range = rangeOf(transcript, pattern, match);
    (range?.startContainer.parentElement ?? message).scrollIntoView({ block: 'nearest', inline: 'nearest' });
    const { top, height } = transcript.getBoundingClientRect();
    const offset = (range?.getBoundingClientRect().top ?? top) - top;
    if (range && (offset < height * 0.1 || offset > height * 0.8)) {
      scroller?.scrollBy({ top: offset - height / 3 });
    }
    if (revealed && scroller?.scrollTop !== before && checks++ < CHECKS_AFTER_JUMP) recheck.schedule();
  }
  arrive();
  return () => {
    stop();
    timer.cancel();
    recheck.cancel();
  };
}
