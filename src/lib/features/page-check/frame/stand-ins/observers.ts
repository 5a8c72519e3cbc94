/** A browser tells observers of sizes and positions only when it paints, which it never does for a check. These are polled. */
import { SCREENS } from '../../protocol';
import { callPage } from './clock';

const active = new Set<{ poll(): void }>();

abstract class PolledObserver<Entry> {
  /** The state in which each element was last reported. */
  readonly #reported = new Map<Element, string | undefined>();

  constructor(private readonly callback: (entries: Entry[], observer: unknown) => void) {}

  /** The element is reported whenever `state` changes. */
  protected abstract measure(target: Element): { state: string; entry: Entry };

  observe(target: Element): void {
    if (!(target instanceof Element)) throw new TypeError('The argument of observe() is not an Element.');
    if (!this.#reported.has(target)) this.#reported.set(target, undefined);
    active.add(this);
  }

  unobserve(target: Element): void {
    this.#reported.delete(target);
  }

  disconnect(): void {
    this.#reported.clear();
    active.delete(this);
  }

  takeRecords(): Entry[] {
    return [];
  }

  poll(): void {
    const entries = [...this.#reported].flatMap(([target, before]) => {
      const { state, entry } = this.measure(target);
      this.#reported.set(target, state);
      return state === before ? [] : [entry];
    });
    if (entries.length > 0) this.callback(entries, this);
  }
}

class PolledResizeObserver extends PolledObserver<ResizeObserverEntry> {
  protected measure(target: Element): { state: string; entry: ResizeObserverEntry } {
    const style = getComputedStyle(target);
    const padding = (side: string): number => parseFloat(style.getPropertyValue(`padding-${side}`)) || 0;
    const width = Math.max(0, target.clientWidth - padding('left') - padding('right'));
    const height = Math.max(0, target.clientHeight - padding('top') - padding('bottom'));
    const outer = target instanceof HTMLElement ? [target.offsetWidth, target.offsetHeight] : [];
    const size = (inlineSize = width, blockSize = height): ResizeObserverSize[] => [
      { inlineSize, blockSize },
    ];
    const entry = {
      target,
      contentRect: new DOMRect(padding('left'), padding('top'), width, height),
      contentBoxSize: size(),
      borderBoxSize: size(...outer),
      devicePixelContentBoxSize: size(width * devicePixelRatio, height * devicePixelRatio),
    };
    return { state: `${width} ${height}`, entry };
  }
}

class PolledIntersectionObserver extends PolledObserver<IntersectionObserverEntry> {
  readonly root: Element | Document | null;
  readonly thresholds: number[];

  constructor(
    callback: (entries: IntersectionObserverEntry[]) => void,
    { root = null, threshold = 0 }: IntersectionObserverInit = {},
  ) {
    super(callback);
    this.root = root;
    this.thresholds = [threshold].flat();
  }

  protected measure(target: Element): { state: string; entry: IntersectionObserverEntry } {
    // All that the screenshot shows counts as in view, so that parts which appear on scrolling are in it.
    const rootBounds =
      this.root instanceof Element
        ? this.root.getBoundingClientRect()
        : new DOMRect(0, 0, innerWidth, SCREENS * innerHeight);
    const box = target.getBoundingClientRect();
    const [left, top] = [Math.max(box.left, rootBounds.left), Math.max(box.top, rootBounds.top)];
    const width = Math.min(box.right, rootBounds.right) - left;
    const height = Math.min(box.bottom, rootBounds.bottom) - top;
    const touches = width >= 0 && height >= 0 && target.getClientRects().length > 0;
    const area = box.width * box.height;
    const ratio = touches ? (area > 0 ? (width * height) / area : 1) : 0;
    const passed = this.thresholds.filter((threshold) => touches && ratio >= threshold).length;
    const entry = {
      target,
      rootBounds,
      time: performance.now(),
      boundingClientRect: box,
      intersectionRect: touches ? new DOMRect(left, top, width, height) : new DOMRect(),
      intersectionRatio: ratio,
      isIntersecting: passed > 0,
    };
    return { state: String(passed), entry };
  }
}

export function pollObservers(): void {
  for (const observer of [...active]) callPage(() => observer.poll());
}

export function installObservers(): void {
  Object.assign(window, {
    ResizeObserver: PolledResizeObserver,
    IntersectionObserver: PolledIntersectionObserver,
  });
}
