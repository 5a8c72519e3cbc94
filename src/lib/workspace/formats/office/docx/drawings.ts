import { writeGraphic } from '../drawing/graphics';
import { isGroup, isShape, writeShape } from '../drawing/shapes';
import { related, type Source } from '../drawing/source';
import { writeTextBody } from '../drawing/text';
import { joinBlocks, labelled } from '../text/blocks';
import { child, descendants, type XmlElement } from '../xml';

/** Writes the paragraphs and tables inside a text box. */
type WriteContent = (content: XmlElement) => string;

/** Writes a picture, a text box, a chart, SmartArt or an embedded object. */
export function writeDrawing(element: XmlElement, source: Source, writeContent: WriteContent): string {
  if (element.name === 'contentPart') return source.media.omit('ink');
  if (element.name !== 'drawing') return writeLegacy(element, source, writeContent);
  const frame = element.children[0];
  const [graphic, identity] = [child(frame, 'graphic'), child(frame, 'docPr')];
  const shape = child(graphic, 'graphicData')?.children.find(isShape);
  if (!shape) return graphic ? writeGraphic(graphic, identity, source) : '';
  const textOf = (each: XmlElement): string => {
    const content = child(each, 'txbx', 'txbxContent');
    if (content) return labelled('Text box', writeContent(content));
    return writeTextBody(child(each, 'txSp', 'txBody'), source);
  };
  // A lone shape without text is a rule or a backdrop, but a group of them is a figure.
  return (
    writeShape(shape, { source, textOf }, identity) || (isGroup(shape) ? source.media.omit('shapes') : '')
  );
}

/** Writes VML, the drawing language from before 2007, which Word still uses for watermarks and embedded objects. */
function writeLegacy(parent: XmlElement, source: Source, writeContent: WriteContent): string {
  const object = child(parent, 'OLEObject') ?? child(parent, 'objectEmbed') ?? child(parent, 'control');
  if (object) {
    const { ProgID, progId, name } = object.attributes;
    const preview = related(source, descendants(parent, 'imagedata')[0]);
    const mark = source.media.omit('object', ProgID ?? progId ?? name);
    return /\.(png|jpe?g)$/i.test(preview?.target ?? '')
      ? `${source.media.picture(preview, '')} ${mark}`
      : mark;
  }
  return joinBlocks(
    parent.children.map((element) => {
      if (element.name === 'txbxContent') return labelled('Text box', writeContent(element));
      if (element.name === 'textpath')
        return labelled(
          /watermark/i.test(parent.attributes.id ?? '') ? 'Watermark' : 'WordArt',
          element.attributes.string ?? '',
        );
      if (element.name !== 'imagedata') return writeLegacy(element, source, writeContent);
      const picture = related(source, element);
      return picture
        ? source.media.picture(picture, parent.attributes.alt ?? element.attributes.title ?? '')
        : '';
    }),
  );
}
