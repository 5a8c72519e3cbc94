/** Keeps a page that nobody watches from making sound, or moving anything outside its frame. */

/** The elements that were told to play, while it is not known whether they can. */
export const startingMedia = new Set<HTMLMediaElement>();

async function requirePlayable(media: HTMLMediaElement): Promise<void> {
  if (media.networkState === media.NETWORK_EMPTY) return;
  const sources = [...media.querySelectorAll('source')];
  const hasFailed = (): boolean =>
    media.error !== null || (sources.length > 0 && media.networkState === media.NETWORK_NO_SOURCE);
  media.preload = 'auto';
  while (!hasFailed() && media.readyState === media.HAVE_NOTHING)
    await new Promise((resolve) => {
      for (const type of ['error', 'loadedmetadata'])
        media.addEventListener(type, resolve, { once: true, capture: true });
    });
  if (!hasFailed()) return;
  const source = (sources[0] ?? media).getAttribute('src')?.slice(0, 100);
  throw new DOMException(`${source} could not be loaded or played.`, 'NotSupportedError');
}

function silence(): void {
  const { play } = HTMLMediaElement.prototype;
  HTMLMediaElement.prototype.play = function () {
    this.muted = true;
    startingMedia.add(this);
    // A browser may refuse to play in a hidden frame, which is no fault of the page. A broken source is one.
    return play
      .call(this)
      .catch(() => requirePlayable(this))
      .finally(() => startingMedia.delete(this));
  };
  addEventListener(
    'loadstart',
    ({ target }) => target instanceof HTMLMediaElement && (target.muted = true),
    true,
  );

  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (this: AudioNode, ...values: unknown[]) {
    const isSpeaker = values[0] instanceof AudioDestinationNode && this.context instanceof AudioContext;
    return (isSpeaker ? values[0] : Reflect.apply(connect, this, values)) as AudioNode;
  };
  if ('speechSynthesis' in window) speechSynthesis.speak = () => {};
}

/** Scrolls an element into view inside the page alone, and at once. The browser's own method also scrolls the app. */
export function reveal(element: Element): void {
  const isRoot = (box: Element): boolean => box === document.scrollingElement;
  for (let box = element.parentElement; box; box = box.parentElement) {
    const view = isRoot(box) ? new DOMRect(0, 0, innerWidth, innerHeight) : box.getBoundingClientRect();
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const toMiddle = (from: number, to: number, start: number, end: number): number =>
      from >= start && to <= end ? 0 : (from + to - start - end) / 2;
    box.scrollBy({
      left: toMiddle(left, right, view.left, view.right),
      top: toMiddle(top, bottom, view.top, view.bottom),
      behavior: 'instant',
    });
  }
}

export function installQuiet(): void {
  silence();
  Element.prototype.scrollIntoView = function () {
    reveal(this);
  };
  // These need a real pointer, and would fail for want of one.
  const captured = new WeakSet<Element>();
  Object.assign(Element.prototype, {
    setPointerCapture(this: Element): void {
      captured.add(this);
    },
    releasePointerCapture(this: Element): void {
      captured.delete(this);
    },
    hasPointerCapture(this: Element): boolean {
      return captured.has(this);
    },
  });
}
