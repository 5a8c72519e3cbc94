import { STAND_INS } from '../../stand-ins';
import type { WordNode } from './model';

/** A VML shape, as docx-preview has parsed it. One whose outline the library does not know has the tag `g`. */
interface Shape extends WordNode {
  tagName?: string;
  cssStyleText?: string;
  imageHref?: { id: string };
}

/**
 * docx-preview draws a VML drawing only if it is a simple shape, a text box or a picture. Any other becomes a box with
 * its text and pictures, under a label that says what is missing.
 */
export function simplifyDrawing(drawing: WordNode): WordNode {
  const parts = partsOf(drawing);
  const has = (style: string): boolean => parts.some(({ cssStyleText }) => cssStyleText === style);
  const content = parts.flatMap((part) => {
    if (part.imageHref) return { type: 'image', src: part.imageHref.id, cssStyle: { 'max-height': '144pt' } };
    return part.type === 'vmlElement' ? [] : part;
  });
  const box = (kind: string): WordNode => ({ type: 'run', className: `stand-in ${kind}`, children: content });

  if (has(STAND_INS.group)) return box('group');
  if (has(STAND_INS.wordArt)) return box('word-art');
  if (parts.every(({ tagName }) => tagName === 'g')) return box('shape');
  return (parts.length === 1 && inlinePicture(parts[0] as Shape)) || drawing;
}

/** The shapes in a drawing, and the paragraphs and tables in those, in order. */
function partsOf({ children = [] }: WordNode): Shape[] {
  return children.flatMap((node) => (node.type === 'vmlElement' ? [node, ...partsOf(node)] : node));
}

/** An embedded object is shown by a picture that is often EMF. As an `img`, it leaves a sign if it cannot be drawn. */
function inlinePicture({ imageHref, cssStyleText = '' }: Shape): WordNode | undefined {
  const { position, width, height } = Object.assign(new Image().style, { cssText: cssStyleText });
  if (!imageHref || position === 'absolute') return undefined;
  const cssStyle = { width, height };
  return { type: 'drawing', cssStyle, children: [{ type: 'image', src: imageHref.id, cssStyle }] };
}

/** Leaves a box that says so in place of a picture that is linked from outside the file, or in a format such as EMF. */
export function markBrokenPictures(page: HTMLElement): void {
  for (const picture of page.querySelectorAll('img')) {
    const mark = (): void => {
      picture.style.visibility = 'hidden';
      if (!picture.parentElement?.matches('.stand-in')) picture.parentElement?.classList.add('not-shown');
    };
    if (picture.complete && picture.naturalWidth === 0) mark();
    else picture.addEventListener('error', mark);
  }
}

/**
 * The library puts a text box's text inside its shape, where a browser does not draw it. It also wraps no text around
 * the box, so the box gets lines of its own.
 */
export function showTextBox(text: Element): void {
  const box = text.closest('svg');
  if (!box) return;
  box.append(text);
  const { marginLeft, width } = box.style;
  box.style.cssText += `; position: static; overflow: visible; margin-top: 0; margin-left: min(${marginLeft}, 100% - ${width})`;
}
