/**
 * docx-preview silently skips the elements that it does not know, with all the text in them. This file rewrites those
 * as elements that it knows. Each pattern stops at the next `<`, so the work is linear in the size of the XML.
 */

const run = (content: string): string => `<w:r>${content}</w:r>`;
const fieldMark = (type: string): string => run(`<w:fldChar w:fldCharType="${type}"/>`);

/** Matches the start, end and empty tags of some elements. */
const tags = (names: string): RegExp => new RegExp(`<(/?)w:(?:${names})(?=[\\s/>])[^<>]*>`, 'g');

const NOT_SHOWN = `<w:p>${run('<w:rPr><w:i/></w:rPr><w:t>[An embedded document is not shown.]</w:t>')}</w:p>`;

export function simplifyWordXml(xml: string): string {
  return (
    xml
      // These only wrap content. The properties that they leave behind are skipped.
      .replace(tags('sdt|sdtContent|customXml|smartTag|dir|bdo'), '')
      // The viewer breaks pages by itself, with the fonts that it has.
      .replace(tags('lastRenderedPageBreak'), '')
      .replace(tags('fldSimple'), complexField)
      .replace(tags('moveTo'), (tag) => tag.replace('w:moveTo', 'w:ins'))
      .replace(tags('object'), (tag) => tag.replace('w:object', 'w:pict'))
      .replace(/(<\/?v:)roundrect\b/g, '$1rect')
      .replace(tags('ptab'), replaceWith('<w:tab/>'))
      .replace(tags('cr'), replaceWith('<w:br/>'))
      .replace(tags('noBreakHyphen'), replaceWith('<w:t>\u2011</w:t>'))
      .replace(tags('altChunk'), replaceWith(NOT_SHOWN))
  );
}

function replaceWith(xml: string): (tag: string, endSlash: string) => string {
  return (_, endSlash) => (endSlash ? '' : xml);
}

/** Writes a simple field as the runs of a complex one: its start, its instruction, its result and its end. */
function complexField(tag: string, endSlash: string): string {
  if (endSlash) return fieldMark('end');
  const instruction = /w:instr="([^"]*)"/.exec(tag)?.[1] ?? '';
  const start = fieldMark('begin') + run(`<w:instrText>${instruction}</w:instrText>`) + fieldMark('separate');
  return tag.endsWith('/>') ? start + fieldMark('end') : start;
}
