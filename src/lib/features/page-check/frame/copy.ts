/** Copies the page as markup that looks the same without its scripts. The page's own style sheets lay the copy out. */
import { childrenOf } from './elements';

/** What XML takes as the name of an attribute, which rules out such as `@click`. */
const XML_NAME = /^(xlink:)?[a-z_][\w.-]*$/i;
const LEFT_OUT = 'script, style, link, template, noscript, head, source';
const KEYFRAME_FIELDS = ['offset', 'computedOffset', 'easing', 'composite'];

type Styled = Element & ElementCSSInlineStyle;

export class PageCopy {
  /** Nothing loads or runs in this document. */
  readonly #document = document.implementation.createHTMLDocument();
  /** The properties that animations now set on each element. The copy has no animations, so it takes their values. */
  readonly #animated = new Map<Element, string[]>();
  /** Open dialogs and popovers, which go in front of all else. */
  readonly #topLayer: Node[] = [];

  constructor() {
    for (const animation of document.getAnimations()) {
      const effect = animation.effect as KeyframeEffect;
      if (!effect.target || effect.pseudoElement) continue;
      const names = effect
        .getKeyframes()
        .flatMap(Object.keys)
        .filter((name) => !KEYFRAME_FIELDS.includes(name));
      const dashed = names.map((name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`));
      this.#animated.set(effect.target, [...(this.#animated.get(effect.target) ?? []), ...dashed]);
    }
  }

  ofRoot(): HTMLElement {
    const root = this.#copy(document.documentElement) as HTMLElement;
    root.querySelector('body')?.append(...this.#topLayer);
    return root;
  }

  #copy(node: Node): Node | undefined {
    if (node instanceof Text) return this.#document.createTextNode(node.data);
    if (!(node instanceof Element)) return undefined;
    // These stay as empty elements, for the sake of selectors that count siblings.
    if (node.matches(LEFT_OUT)) return this.#document.createElement('template');
    const picture = pictureOf(node);
    const copy = (picture ? this.#document.createElement('img') : this.#document.importNode(node)) as Styled;
    for (const name of copy.getAttributeNames())
      if (!XML_NAME.test(name) || name === 'xmlns') copy.removeAttribute(name);
    if (picture) copy.setAttribute('src', picture);
    else this.#addChildren(node, copy);
    showValue(node, copy);

    const isOnTop = node.matches(':modal, :popover-open');
    const style = getComputedStyle(node);
    // No rule of the page's sheets reaches these in the copy as it did in the page.
    const isRestyled =
      picture || isOnTop || node.shadowRoot || node.assignedSlot || node.getRootNode() !== document;
    for (const name of isRestyled ? style : (this.#animated.get(node) ?? []))
      copy.style?.setProperty(name, style.getPropertyValue(name), 'important');
    if (!isOnTop) return copy;

    const backdrop = this.#document.createElement('div');
    backdrop.style.cssText = `position: fixed; inset: 0; margin: 0; background: ${getComputedStyle(node, '::backdrop').background}`;
    for (const layer of [backdrop, copy]) layer.style.setProperty('z-index', '2147483647', 'important');
    this.#topLayer.push(backdrop, copy);
    return undefined;
  }

  #addChildren(element: Element, copy: Element): void {
    const { scrollLeft, scrollTop } =
      element === document.scrollingElement ? { scrollLeft: 0, scrollTop: 0 } : element;
    for (const child of childrenOf(element)) {
      const childCopy = this.#copy(child);
      if (!childCopy) continue;
      copy.append(childCopy);
      // Markup cannot say how far an element is scrolled.
      if (
        (scrollLeft || scrollTop) &&
        child instanceof Element &&
        getComputedStyle(child).position !== 'sticky'
      )
        (childCopy as Styled).style?.setProperty('translate', `${-scrollLeft}px ${-scrollTop}px`);
    }
  }
}

/** The present content of an element that an SVG picture could not draw or load by itself. */
function pictureOf(element: Element): string | undefined {
  if (element instanceof HTMLCanvasElement) return element.toDataURL();
  if (!(element instanceof HTMLImageElement) || element.naturalWidth === 0) return undefined;
  if (element.currentSrc.startsWith('data:'))
    return element.currentSrc === element.getAttribute('src') ? undefined : element.currentSrc;
  const canvas = Object.assign(document.createElement('canvas'), {
    width: element.width,
    height: Math.round((element.width * element.naturalHeight) / element.naturalWidth),
  });
  canvas.getContext('2d')?.drawImage(element, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL();
}

function showValue(field: Element, copy: Element): void {
  if (field instanceof HTMLTextAreaElement) copy.textContent = field.value;
  if (field instanceof HTMLOptionElement) copy.toggleAttribute('selected', field.selected);
  if (field instanceof HTMLInputElement) {
    copy.setAttribute('value', field.value);
    copy.toggleAttribute('checked', field.checked);
  }
}

async function rulesOf(sheet: CSSStyleSheet): Promise<string> {
  if (sheet.disabled || !matchMedia(sheet.media.mediaText).matches) return '';
  // The text is preferred, since a rule that mixes a shorthand with `var()` and a longhand cannot be written back.
  const text = sheet.ownerNode?.textContent;
  if (text?.trim()) return text;
  if (!sheet.href) return [...sheet.cssRules].map(({ cssText }) => cssText).join('\n');
  return /^(data|blob):/.test(sheet.href) ? (await fetch(sheet.href)).text() : '';
}

/** The text of each of the page's style sheets. */
export function copyStyles(): Promise<string[]> {
  return Promise.all([...document.styleSheets, ...document.adoptedStyleSheets].map(rulesOf));
}
