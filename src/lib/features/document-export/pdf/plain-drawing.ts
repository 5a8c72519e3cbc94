/** Typst draws only part of SVG as a browser does. Any drawing that goes beyond that part is embedded as pixels. */
import { SaxesParser } from 'saxes';

const names = (list: string): Set<string> => new Set(list.trim().split(/\s+/));

const ELEMENTS = names(`svg g defs title desc use path rect circle ellipse line polyline polygon text tspan
  linearGradient radialGradient stop clipPath marker`);
/** These may also be set in a `style` attribute. */
const PROPERTIES =
  names(`fill fill-opacity fill-rule opacity stroke stroke-width stroke-opacity stroke-linecap
  stroke-linejoin stroke-miterlimit stroke-dasharray stroke-dashoffset stop-color stop-opacity clip-path clip-rule
  marker-start marker-mid marker-end font-family font-size font-weight text-anchor`);
const ATTRIBUTES = names(`xmlns xmlns:xlink version id class role aria-label aria-labelledby viewBox
  preserveAspectRatio transform x y dx dy x1 y1 x2 y2 cx cy r rx ry width height d points href xlink:href offset
  gradientUnits gradientTransform markerWidth markerHeight markerUnits refX refY orient`);
/** Newer CSS functions and units, and keywords that depend on a page. */
const BEYOND_SVG =
  /\b(?!(?:rgba?|url|matrix|translate|scale|rotate|skew[XY])\()[\w-]+\(|rgba?\([^,]*\)|\d(?:rem|v[wh]|ch|deg)\b|context-|!important/;
const LIKE_ARIAL = /^["']?(?:arial|helvetica|liberation sans|sans-serif)\b/i;
/** Typst starts from another size than a browser. */
const ABSOLUTE_SIZE = /^[\d.]+(?:px|pt)?$/;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufefc]/;

function declarationsOf(style = ''): string[][] {
  return style
    .split(';')
    .filter((declaration) => declaration.trim())
    .map((declaration) => declaration.split(':').map((part) => part.trim()));
}

/** Whether Typst is sure to draw it right. `hasGlyphs` tells whether the font for drawings can set a text. */
export function isPlainDrawing(svg: string, hasGlyphs: (text: string) => boolean): boolean {
  const parser = new SaxesParser();
  const open: { name: string; font?: string; size?: string }[] = [];
  let isPlain = true;
  const allow = (condition: boolean): void => void (isPlain &&= condition);
  const allowText = (text: string): void => {
    const { name, font = '', size = '' } = open.at(-1) ?? {};
    if ((name === 'text' || name === 'tspan') && text.trim())
      allow(
        LIKE_ARIAL.test(font) && ABSOLUTE_SIZE.test(size) && !RIGHT_TO_LEFT.test(text) && hasGlyphs(text),
      );
  };
  parser.on('opentag', ({ name, attributes: { style, ...attributes } }) => {
    const declared = declarationsOf(style);
    const values = { ...attributes, ...Object.fromEntries(declared) } as Record<string, string>;
    allow(ELEMENTS.has(name) && declared.every(([property = '']) => PROPERTIES.has(property)));
    allow(Object.keys(attributes).every((key) => ATTRIBUTES.has(key) || PROPERTIES.has(key)));
    allow(!Object.values(values).some((value) => BEYOND_SVG.test(value)));
    const { font, size } = open.at(-1) ?? {};
    open.push({ name, font: values['font-family'] ?? font, size: values['font-size'] ?? size });
  });
  parser.on('closetag', () => open.pop());
  parser.on('text', allowText);
  parser.on('cdata', allowText);
  parser.on('error', () => allow(false));
  parser.write(svg).close();
  return isPlain;
}
