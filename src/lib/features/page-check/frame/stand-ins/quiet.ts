/** Keeps a page that nobody watches from making sound, or moving anything outside its frame. */

function silence(): void {
  const { play } = HTMLMediaElement.prototype;
  HTMLMediaElement.prototype.play = function () {
    this.muted = true;
    // A browser may refuse to play in a hidden frame, which is no fault of the page.
    return play.call(this).catch(() => undefined);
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
