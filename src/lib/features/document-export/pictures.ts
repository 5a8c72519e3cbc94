/** Turns any picture that the browser can show into one that every writer can embed. It needs the page's DOM. */
import { isHeic, pictureFormatOf, type Bytes } from '$lib/base/bytes';
import { bytesOfDataUrl, dataUrl } from '$lib/base/data-url';
import { drawDiagram, type DiagramColours } from '$lib/sandbox/preview/diagram';
import type { Picture } from './document';

type Size = Pick<Picture, 'width' | 'height'>;

/** A drawing gets this many pixels for each CSS pixel, which is about 300 to the inch on paper. */
const DRAWING_SCALE = 3;
/** That is more than 300 pixels to the inch across a page. */
const MAX_WIDTH = 2400;
/** Safari refuses a larger canvas. */
const MAX_PIXELS = 16_000_000;
const MAX_HEIGHT = 16_000;
/** For an SVG that states no size, which would fill whatever holds it. */
const DEFAULT_SIZE = { width: 640, height: 320 };
const PIXELS_PER_UNIT = { px: 1, pt: 4 / 3, pc: 16, in: 96, cm: 96 / 2.54, mm: 96 / 25.4, em: 16 };
/** A script, or an address that leads out of the drawing, which another program might follow. */
const REACHES_OUT =
  /<(?:\w+:)?script|@import|<!ENTITY|<\?xml-stylesheet|\son\w+=|(?:href|src)="(?!#|data:)|url\((?!\s*(?:['"]|&quot;)?(?:#|data:))/i;

/** The light theme's colours, since paper is white. */
const PAPER_COLOURS: DiagramColours = {
  page: '#ffffff',
  side: '#f7f6f3',
  ink: '#1f1e1b',
  muted: '#67645d',
  accent: '#0f6e68',
  soft: '#e3f1ef',
  line: '#e4e2dc',
};

/** Draws the picture anew, which leaves its metadata, such as the place of a photo, behind. */
async function redraw(
  source: CanvasImageSource,
  size: Size,
  scale: number,
  lossless: boolean,
): Promise<Picture> {
  const { width, height } = size;
  const factor = Math.min(
    scale,
    MAX_WIDTH / width,
    MAX_HEIGHT / height,
    Math.sqrt(MAX_PIXELS / width / height),
  );
  const canvas = new OffscreenCanvas(Math.ceil(width * factor), Math.ceil(height * factor));
  const context = canvas.getContext('2d');
  if (!context) throw new Error('This browser cannot draw pictures.');
  context.imageSmoothingQuality = 'high';
  context.drawImage(source, 0, 0, canvas.width, canvas.height);
  const type = lossless || hasTransparency(context) ? 'image/png' : 'image/jpeg';
  const blob = await canvas.convertToBlob({ type, quality: 0.92 });
  return { type, bytes: new Uint8Array(await blob.arrayBuffer()), width, height };
}

function hasTransparency(context: OffscreenCanvasRenderingContext2D): boolean {
  const { data } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  for (let alpha = 3; alpha < data.length; alpha += 4) if (data[alpha] !== 255) return true;
  return false;
}

function pixelsOf(length: string | null): number | undefined {
  const [, amount, unit = 'px'] = /^\s*([\d.]+)(px|pt|pc|in|cm|mm|em)?\s*$/.exec(length ?? '') ?? [];
  return Number(amount) * PIXELS_PER_UNIT[unit as keyof typeof PIXELS_PER_UNIT] || undefined;
}

function sizeOf(root: SVGSVGElement): Size {
  const box = root.viewBox.baseVal as DOMRect | null;
  const natural = box?.width && box.height ? box : DEFAULT_SIZE;
  const ratio = natural.width / natural.height;
  const height = pixelsOf(root.getAttribute('height'));
  const width = pixelsOf(root.getAttribute('width')) ?? (height ? height * ratio : natural.width);
  return { width, height: height ?? width / ratio };
}

/** Drawing programs record the author, the paths of files and an editable original, none of which is drawn. */
function dropMetadata(parent: Element): void {
  for (const each of [...parent.attributes])
    if (
      each.name === 'content' ||
      (each.prefix && !/^(?:xml|xmlns|xlink)$/.test(each.prefix) && each.localName !== 'href')
    )
      parent.removeAttributeNode(each);
  for (const child of [...parent.childNodes]) {
    if (child instanceof Comment || child instanceof SVGMetadataElement) child.remove();
    else if (child instanceof Element) dropMetadata(child);
  }
}

async function readDrawing(source: string): Promise<Picture> {
  const parsed = new DOMParser().parseFromString(source, 'image/svg+xml');
  const root = parsed.querySelector(':root');
  if (!(root instanceof SVGSVGElement) || parsed.querySelector('parsererror'))
    throw new Error('It is not valid SVG.');
  dropMetadata(root);
  const size = sizeOf(root);
  if (!root.hasAttribute('viewBox')) root.setAttribute('viewBox', `0 0 ${size.width} ${size.height}`);
  root.setAttribute('width', String(size.width));
  root.setAttribute('height', String(size.height));
  const svg = new XMLSerializer().serializeToString(root);
  // In an image element, an SVG runs nothing and fetches nothing.
  const src = await dataUrl(svg, 'image/svg+xml');
  const image = new Image();
  await new Promise((onload, reject) =>
    Object.assign(image, { onload, onerror: () => reject(new Error('It cannot be drawn.')), src }),
  );
  const picture = await redraw(image, size, DRAWING_SCALE, true);
  return REACHES_OUT.test(svg) ? picture : { ...picture, svg };
}

/** Goes by the content and not by a name. The error's message says why the picture cannot be read. */
export async function readPicture(bytes: Bytes): Promise<Picture> {
  const start = new TextDecoder().decode(bytes.subarray(0, 1024));
  if (/^\s*</.test(start)) return readDrawing(new TextDecoder().decode(bytes));
  const bitmap = await createImageBitmap(new Blob([bytes]), { imageOrientation: 'from-image' }).catch(
    (cause: unknown) => {
      const why = isHeic(bytes)
        ? 'a HEIC photo, which this browser cannot read'
        : 'damaged, or not a picture';
      throw new Error(`It is ${why}.`, { cause });
    },
  );
  const lossless = ['png', 'gif'].includes(pictureFormatOf(bytes)?.extension ?? '');
  return redraw(bitmap, bitmap, 1, lossless).finally(() => bitmap.close());
}

export async function readDiagram(source: string): Promise<Picture> {
  const { url } = await drawDiagram(source, PAPER_COLOURS);
  return readPicture(bytesOfDataUrl(url));
}
