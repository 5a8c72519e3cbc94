/**
 * Loads the workspace files that a script names in an attribute, as in `image.src = 'a.png'`. The element gets the
 * attribute only once the file has been read, so it fires no error first. The script reads back what it wrote.
 */
import { localAddress, type WorkspaceFiles } from './workspace-files';
import { wrapConstructor, wrapMethod, wrapProperty } from './wrap';

/** By element, the attributes that load something. */
export const LOADING_ATTRIBUTES = new Map([
  ['img', ['src', 'srcset']],
  ['source', ['src', 'srcset']],
  ['audio', ['src']],
  ['video', ['src', 'poster']],
  ['track', ['src']],
  ['input', ['src']],
  ['script', ['src']],
  ['link', ['href']],
  ['image', ['href']],
]);

/** An address in a `srcset`, and what follows it up to the next one. */
const CANDIDATE = /([^\s,](?:\S*[^\s,])?)([^,]*)/g;

interface Address {
  /** As the script wrote it. */
  value: string;
  /** Until the element has the attribute. */
  loading?: Promise<void>;
}

const { getAttribute, setAttribute, removeAttribute } = Element.prototype;

export class Attributes {
  readonly #addresses = new WeakMap<Element, Map<string, Address>>();
  /** Scripts with `async = false` run in the order in which they get their address. */
  #lastScript: Promise<unknown> = Promise.resolve();

  constructor(private readonly files: WorkspaceFiles) {}

  /** Takes over the attributes that an element got some other way, such as from markup. */
  adopt(element: Element): void {
    for (const name of LOADING_ATTRIBUTES.get(element.localName) ?? []) {
      const value = getAttribute.call(element, name);
      if (value === null || !namesFile(name, value)) continue;
      removeAttribute.call(element, name);
      this.#take(element, name, value);
    }
  }

  /** Undefined if the element waits for no file. */
  loading(element: Element): Promise<unknown> | undefined {
    const waiting = [element, ...element.children]
      .flatMap((each) => [...(this.#addresses.get(each)?.values() ?? [])])
      .flatMap(({ loading }) => loading ?? []);
    return waiting.length > 0 ? Promise.all(waiting) : undefined;
  }

  intercept(): void {
    const written = (element: Element, name: unknown): string | undefined =>
      this.#addresses.get(element)?.get(String(name).toLowerCase())?.value;
    wrapMethod(Element.prototype, 'setAttribute', (original, element, values) => {
      if (!this.#take(element, String(values[0]).toLowerCase(), values[1])) original(...values);
    });
    wrapMethod(
      Element.prototype,
      'getAttribute',
      (original, element, [name]) => written(element, name) ?? original(name),
    );
    wrapMethod(Element.prototype, 'removeAttribute', (original, element, [name]) => {
      this.#addresses.get(element)?.delete(String(name).toLowerCase());
      original(name);
    });
    const classes = [
      HTMLImageElement,
      HTMLSourceElement,
      HTMLMediaElement,
      HTMLVideoElement,
      HTMLTrackElement,
    ];
    for (const { prototype } of [...classes, HTMLInputElement, HTMLScriptElement, HTMLLinkElement])
      for (const name of ['src', 'srcset', 'poster', 'href'])
        wrapProperty<Element>(prototype, name, {
          get: (original, element) => written(element, name) ?? original(),
          set: (original, element, value) => this.#take(element, name, value) || original(value),
        });

    const afterLoading = (original: () => unknown, element: Element): unknown =>
      this.loading(element)?.then(original) ?? original();
    wrapMethod(HTMLImageElement.prototype, 'decode', afterLoading);
    wrapMethod(HTMLMediaElement.prototype, 'play', afterLoading);
    wrapProperty(HTMLImageElement.prototype, 'complete', {
      get: (original, image) => !this.loading(image) && original(),
    });
    window.Audio = wrapConstructor(Audio, (construct, [src]) =>
      src === undefined ? construct() : Object.assign(construct(), { src }),
    );
  }

  /** Returns whether the value names a workspace file, in which case the attribute is set later. */
  #take(element: Element, name: string, given: unknown): boolean {
    if (!LOADING_ATTRIBUTES.get(element.localName)?.includes(name)) return false;
    const value = String(given);
    const addresses = this.#addresses.get(element) ?? new Map<string, Address>();
    addresses.delete(name);
    if (!namesFile(name, value)) return false;

    const address: Address = { value };
    this.#addresses.set(element, addresses.set(name, address));
    const isScript = element.localName === 'script';
    address.loading = Promise.all([this.#urlsOf(name, value), isScript && this.#lastScript]).then(
      ([urls]) => {
        address.loading = undefined;
        if (addresses.get(name) !== address) return;
        setAttribute.call(element, name, urls);
        const { parentElement: parent } = element;
        if (element.localName === 'source' && parent instanceof HTMLMediaElement) parent.load();
      },
    );
    if (isScript) this.#lastScript = address.loading;
    return true;
  }

  async #urlsOf(name: string, value: string): Promise<string> {
    if (name !== 'srcset') return this.files.urlOf(value);
    const candidates = [...value.matchAll(CANDIDATE)].map(
      async ([, href = '', size = '']) => (await this.files.urlOf(href)) + size,
    );
    return (await Promise.all(candidates)).join(', ');
  }
}

function namesFile(name: string, value: string): boolean {
  const hrefs = name === 'srcset' ? [...value.matchAll(CANDIDATE)].map(([, href]) => href) : [value];
  return hrefs.some((href) => localAddress(href) !== undefined);
}
