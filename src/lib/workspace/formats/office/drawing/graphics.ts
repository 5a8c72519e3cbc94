import { markdownLink } from '../../markdown';
import { joinBlocks, labelled } from '../text/blocks';
import { fillMerged, writeTable, type Cell } from '../text/tables';
import { child, children, descendants, isTrue, type XmlElement } from '../xml';
import { writeChart } from './chart';
import { writeSmartArt } from './smart-art';
import { addressOf, related, type Source } from './source';
import { writeTextBody } from './text';

/** The name, description and link of a shape, a picture or a frame. Each kind keeps them under another name. */
export function identityOf(shape: XmlElement): XmlElement | undefined {
  return child(shape.children.find(({ name }) => name.startsWith('nv')) ?? shape, 'cNvPr');
}

/** The alternative text that the author gave. */
export function descriptionOf(identity: XmlElement | undefined): string {
  const { title, descr } = identity?.attributes ?? {};
  return [...new Set([title, descr])].filter(Boolean).join(': ');
}

/** Writes a `blipFill`, which is the picture that fills a shape or a background. */
export function writePicture(
  fill: XmlElement | undefined,
  identity: XmlElement | undefined,
  source: Source,
): string {
  const blip = child(fill, 'blip');
  if (!blip) return '';
  const picture = source.media.picture(related(source, blip, 'r:embed'), descriptionOf(identity));
  return withLink(picture, identity, source);
}

/** Adds the link that a click on a whole shape follows. */
export function withLink(markdown: string, identity: XmlElement | undefined, source: Source): string {
  const address = addressOf(source, child(identity, 'hlinkClick'));
  if (!address) return markdown;
  return markdown && !markdown.includes('\n')
    ? markdownLink(markdown, address)
    : `${markdown}\n<${address}>`.trim();
}

/** Writes the content of a `graphic` frame: a table, a chart, SmartArt, or the mark of an object that is left out. */
export function writeGraphic(
  graphic: XmlElement | undefined,
  identity: XmlElement | undefined,
  source: Source,
): string {
  const content = child(graphic, 'graphicData')?.children[0];
  const description = descriptionOf(identity);
  if (content?.name === 'tbl') return writeDrawingTable(content, source);
  const stored = source.graphics.get(content?.attributes['r:dm'] ?? content?.attributes['r:id'] ?? '');
  if (!stored) return source.media.omit('object', description || content?.attributes.progId);
  const markdown =
    stored.part.root.name === 'dataModel'
      ? writeSmartArt(stored.part, source.media)
      : writeChart(stored, source);
  return joinBlocks([markdown, labelled('Description', description)]);
}

function writeDrawingTable(table: XmlElement, source: Source): string {
  const rows = children(table, 'tr').map((row) =>
    children(row, 'tc').map((cell): Cell => {
      if (isTrue(cell.attributes.vMerge)) return { merged: 'above' };
      if (isTrue(cell.attributes.hMerge)) return { merged: 'left' };
      return writeTextBody(child(cell, 'txBody'), source);
    }),
  );
  return writeTable(fillMerged(rows));
}

/** Writes a `pic`, which in a presentation can also be the still picture of a video or the icon of a sound. */
export function writePictureShape(
  picture: XmlElement,
  identity: XmlElement | undefined,
  source: Source,
): string {
  const has = (...names: string[]): boolean => names.some((name) => descendants(picture, name).length > 0);
  const name = descriptionOf(identity) || identity?.attributes.name;
  if (has('audioFile', 'wavAudioFile')) return source.media.omit('audio', name);
  const still = writePicture(child(picture, 'blipFill'), identity, source);
  return has('videoFile', 'quickTimeFile') ? `${still} ${source.media.omit('video', name)}`.trim() : still;
}
