/*
 * A page cannot capture its own pixels. It can have the browser draw a copy of it, as an SVG picture of the window's size.
 * Libraries that do this need a nested frame of the same origin or animation frames, and a check has neither.
 */
import { SCREENS } from '../protocol';
import { copyStyles, PageCopy } from './copy';

const SVG = 'http://www.w3.org/2000/svg';
/** In the picture, `:root` would be the SVG element. This matches the page's root instead, and weighs the same. */
const ROOT = 'data-easel-root';
const STILL = '*, ::before, ::after { animation: none !important; transition: none !important }';
// eslint-disable-next-line no-control-regex -- XML forbids these characters
const NOT_XML = /[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]/g;

/** A browser gives the window the background and the overflow of the root, or else those of the body. */
function moveToWindow(root: HTMLElement, height: number): HTMLElement {
  const body = root.querySelector('body') ?? root;
  const [ofRoot, ofBody] = [getComputedStyle(document.documentElement), getComputedStyle(document.body)];
  const hasOwn = ofRoot.backgroundImage !== 'none' || ofRoot.backgroundColor !== 'rgba(0, 0, 0, 0)';
  const backdrop = root.ownerDocument.createElement('easel-window');
  const isDark = ofRoot.colorScheme === 'dark';
  backdrop.style.cssText = `position: absolute; z-index: -2147483647; inset: 0 0 auto; height: ${height}px`;
  backdrop.style.background = (hasOwn ? ofRoot : ofBody).background;
  if (isDark && backdrop.style.backgroundColor === 'rgba(0, 0, 0, 0)')
    backdrop.style.backgroundColor = '#121212';
  (hasOwn ? root : body).style.setProperty('background', 'none', 'important');
  (ofRoot.overflow === 'visible' ? body : root).style.setProperty('overflow', 'visible', 'important');
  return backdrop;
}

function draw(markup: string): Promise<HTMLImageElement> {
  return new Promise((resolve, reject) => {
    const picture = new Image();
    picture.onload = () => resolve(picture);
    picture.onerror = () => reject(new Error('The browser could not draw the page.'));
    picture.src = `data:image/svg+xml,${encodeURIComponent(markup.replace(NOT_XML, '').toWellFormed())}`;
  });
}

/** Shows the page from its top, or from where an action has scrolled it if that is further down than a screen. */
export async function screenshot(): Promise<ImageBitmap> {
  const [width, screen] = [innerWidth, innerHeight];
  const top = scrollY > screen ? scrollY : 0;
  const height = Math.max(screen, Math.min(SCREENS * screen, document.documentElement.scrollHeight - top));
  const root = new PageCopy().ofRoot();
  root.setAttribute(ROOT, '');
  if (top > 0) root.style.marginTop = `${-top}px`;
  const backdrop = moveToWindow(root, height);
  const styles = [...(await copyStyles()), STILL].map((rules) => {
    const style = root.ownerDocument.createElementNS(SVG, 'style');
    style.textContent = rules.replace(/:root\b/g, `[${ROOT}]`);
    return style;
  });
  const xml = (nodes: Node[]): string =>
    nodes.map((node) => new XMLSerializer().serializeToString(node)).join('');
  const [head, content] = [xml(styles), xml([backdrop, root])];
  // The page's rules for `svg` and `*` must not move the picture's own elements, and `rem` is measured on the outermost.
  const outer = `all: initial; width: ${width}px; height: ${screen}px; font-size: ${getComputedStyle(document.documentElement).fontSize}`;

  const canvas = new OffscreenCanvas(width, height);
  // One picture for each screen, since `vh` and media queries go by the picture's size.
  for (let y = 0; y < height; y += screen) {
    const picture = await draw(
      `<svg xmlns="${SVG}" width="${width}" height="${screen}" style="${outer}">${head}` +
        `<foreignObject y="${-y}" width="${width}" height="${screen}" style="overflow: visible; font-size: medium">${content}</foreignObject></svg>`,
    );
    canvas.getContext('2d')?.drawImage(picture, 0, y);
  }
  return createImageBitmap(canvas);
}
