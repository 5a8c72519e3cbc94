import { line } from './drawings';
import { officeFile, type SamplePart } from './package';

/** A place on the slide, in tenths of its width and height. */
export type Place = [x: number, y: number, width: number, height: number];

const UNIT = 900_000;
const extent = ([x, y, width, height]: Place) =>
  `<a:off x="${x * UNIT}" y="${y * UNIT}"/><a:ext cx="${width * UNIT}" cy="${height * UNIT}"/>`;

export interface ShapeOptions {
  /** The attributes that make it a placeholder, such as `type="title"`. */
  placeholder?: string;
  identity?: string;
}

export const shape = (text: string, place?: Place, { placeholder, identity = 'id="2"' }: ShapeOptions = {}) =>
  `<p:sp><p:nvSpPr><p:cNvPr name="" ${identity}/><p:cNvSpPr/><p:nvPr>${placeholder ? `<p:ph ${placeholder}/>` : ''}</p:nvPr></p:nvSpPr>` +
  `<p:spPr>${place ? `<a:xfrm>${extent(place)}</a:xfrm><a:prstGeom prst="rect"/>` : ''}</p:spPr>` +
  `<p:txBody><a:bodyPr/>${text.startsWith('<') ? text : line(text)}</p:txBody></p:sp>`;

export const title = (text: string) => shape(text, undefined, { placeholder: 'type="title"' });
export const body = (...lines: string[]) => shape(lines.join(''), undefined, { placeholder: 'idx="1"' });

export const group = (place: Place, ...shapes: string[]) =>
  `<p:grpSp><p:nvGrpSpPr><p:cNvPr id="3" name=""/></p:nvGrpSpPr><p:grpSpPr><a:xfrm>${extent(place)}${extent(place).replace('a:off', 'a:chOff').replace('a:ext', 'a:chExt')}</a:xfrm></p:grpSpPr>${shapes.join('')}</p:grpSp>`;

export const frame = (graphic: string, place: Place = [1, 2, 8, 4]) =>
  `<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id="4" name=""/></p:nvGraphicFramePr><p:xfrm>${extent(place)}</p:xfrm>${graphic}</p:graphicFrame>`;

export const picture = (id: string, description: string, place: Place, media = '') =>
  `<p:pic><p:nvPicPr><p:cNvPr id="5" name="" descr="${description}"/><p:nvPr>${media}</p:nvPr></p:nvPicPr><p:blipFill><a:blip r:embed="${id}"/></p:blipFill><p:spPr><a:xfrm>${extent(place)}</a:xfrm></p:spPr></p:pic>`;

export const shapeTree = (...shapes: string[]) => `<p:cSld><p:spTree>${shapes.join('')}</p:spTree></p:cSld>`;

export interface SampleSlide {
  shapes: string[];
  attributes?: string;
  related?: Record<string, SamplePart>;
}

export interface DeckSample {
  slides: SampleSlide[];
  /** Further shapes on the layout and on the master. */
  onLayout?: string;
  onMaster?: string;
  related?: Record<string, SamplePart>;
}

const BULLETS = [1, 2].map((level) => `<a:lvl${level}pPr><a:buChar char="•"/></a:lvl${level}pPr>`).join('');
const PROMPTS =
  shape('Click to add a title', [1, 0, 8, 1], { placeholder: 'type="title"' }) +
  shape('Click to add text', [1, 2, 8, 6], { placeholder: 'type="body" idx="1"' });

/** The slides' files are numbered backwards, as after the slides were moved. */
export function deckFile(
  { slides, onLayout = '', onMaster = '', related }: DeckSample,
  rewrite?: Parameters<typeof officeFile>[1],
) {
  const master: SamplePart = {
    type: 'slideMaster',
    path: 'ppt/slideMasters/slideMaster1.xml',
    content: `<p:sldMaster>${shapeTree(PROMPTS, onMaster)}<p:sldLayoutIdLst><p:sldLayoutId id="2147483649" r:id="layout"/></p:sldLayoutIdLst><p:txStyles><p:bodyStyle>${BULLETS}</p:bodyStyle></p:txStyles></p:sldMaster>`,
  };
  const layout: SamplePart = {
    type: 'slideLayout',
    path: 'ppt/slideLayouts/slideLayout1.xml',
    content: `<p:sldLayout>${shapeTree(PROMPTS, onLayout)}</p:sldLayout>`,
    related: { master },
  };
  master.related = { layout };
  const parts = slides.map(({ shapes, attributes = '', related }, index) => [
    `slide${index}`,
    {
      type: 'slide',
      path: `ppt/slides/slide${slides.length - index}.xml`,
      content: `<p:sld ${attributes}>${shapeTree(...shapes)}</p:sld>`,
      related: { layout, ...related },
    },
  ]);
  const ids = slides.map((_, index) => `<p:sldId id="${256 + index}" r:id="slide${index}"/>`).join('');
  const main = {
    type: 'officeDocument',
    path: 'ppt/presentation.xml',
    content: `<p:presentation><p:sldMasterIdLst><p:sldMasterId id="2147483648" r:id="master"/></p:sldMasterIdLst><p:sldIdLst>${ids}</p:sldIdLst><p:sldSz cx="${10 * UNIT}" cy="${10 * UNIT}"/><p:notesSz cx="6858000" cy="9144000"/></p:presentation>`,
    related: { master, ...Object.fromEntries(parts.toReversed()), ...related },
  };
  return officeFile({ main }, rewrite);
}
