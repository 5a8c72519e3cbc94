import { encodeText } from '$lib/base/text';
import type { CodeBlock, Inline } from '$lib/markdown/nodes';
import type { Picture } from '../document';
import { element, printable, type Element } from './content';
import type { Context, Frame } from './context';
import { SANS } from './fonts';
import { isPlainDrawing } from './plain-drawing';

const POINTS_PER_PIXEL = 0.75;

export function naturalWidthOf(picture: Picture): number {
  return picture.width * POINTS_PER_PIXEL;
}

/** A picture that is shown several times is one file. */
function pathsOf(
  picture: Picture,
  { files, fonts, picturePaths }: Context,
): { pixels: string; drawing?: string } {
  const known = picturePaths.get(picture);
  if (known) return known;
  const { svg, type, bytes } = picture;
  const pixels = `/pictures/${picturePaths.size}.${type === 'image/png' ? 'png' : 'jpg'}`;
  files.set(pixels, bytes);
  let drawing: string | undefined;
  if (svg && isPlainDrawing(svg, (text) => fonts.has(SANS, text)))
    files.set((drawing = `/pictures/${picturePaths.size}.svg`), encodeText(svg));
  picturePaths.set(picture, { pixels, drawing });
  return { pixels, drawing };
}

/** The picture of a node at its own size, or smaller if the frame is. */
export function pictureOf(
  node: Inline | CodeBlock,
  description: string,
  frame: Frame,
  context: Context,
): Element | undefined {
  const picture = context.document.pictures.get(node);
  if (!picture) return undefined;
  const scale = Math.min(POINTS_PER_PIXEL, frame.width / picture.width, frame.height / picture.height);
  const props = { width: picture.width * scale, height: picture.height * scale, alt: printable(description) };
  const { pixels, drawing } = pathsOf(picture, context);
  const image = element('picture', [], { ...props, path: pixels });
  if (!drawing) return image;
  return { ...element('picture', [], { ...props, path: drawing }), fallback: { content: image } };
}
