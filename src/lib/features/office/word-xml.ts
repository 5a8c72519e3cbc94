/**
 * docx-preview silently skips the elements that it does not know, with all the text in them. This file rewrites those
 * as elements that it knows. The XML must be well-formed, which keeps the work of each pattern linear in its size.
 */
import { encodeText } from '$lib/base/text';
import { choiceIn } from '$lib/workspace/formats/office/docx/fields';
import { writeMath } from '$lib/workspace/formats/office/math/tex';
import { child, parseXml, type XmlElement } from '$lib/workspace/formats/office/xml';
import { STAND_INS } from './stand-ins';

const text = (content: string): string =>
  `<w:t>${content.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')}</w:t>`;
const run = (content: string): string => `<w:r>${content}</w:r>`;
const fieldMark = (type: string): string => run(`<w:fldChar w:fldCharType="${type}"/>`);

/** Matches the start, end and empty tags of some elements. */
const tags = (names: string): RegExp => new RegExp(`<(/?)w:(?:${names})(?=[\\s/>])[^<>]*>`, 'g');

const NOT_SHOWN = `<w:p>${run('<w:rPr><w:i/></w:rPr><w:t>[An embedded document is not shown.]</w:t>')}</w:p>`;

export async function simplifyWordXml(xml: string): Promise<string> {
  const renamed = xml
    // These only wrap content. The properties that they leave behind are skipped.
    .replace(tags('sdt|sdtContent|customXml|smartTag|dir|bdo|rubyBase'), '')
    .replace(tags('fldSimple'), complexField)
    .replace(tags('moveTo'), (tag) => tag.replace('w:moveTo', 'w:ins'))
    .replace(tags('moveFrom'), (tag) => tag.replace('w:moveFrom', 'w:del'))
    .replace(tags('hyperlink|ins|del|r'), changesOutsideLinks())
    .replace(/<w:dstrike( w:val="(1|true|on)")? ?\/>/g, '<w:strike/>')
    .replace(tags('ptab'), replaceWith('<w:tab/>'))
    .replace(tags('cr'), replaceWith('<w:br/>'))
    .replace(tags('noBreakHyphen'), replaceWith(text('\u2011')))
    .replace(tags('altChunk'), replaceWith(NOT_SHOWN))
    // Ruby is a word with its pronunciation in small letters, both in runs inside another run.
    .replace(/<w:ruby>/g, '</w:r>')
    .replace(/<\/w:ruby>/g, '<w:r>')
    .replace(/<(\/?)w:rt>/g, '<$1w:smartTag>');
  const withForms = await rewrite(simplifyShapes(renamed), 'w:fldChar', withChoice);
  return rewrite(withForms, 'm:oMath', asTex);
}

/** The library draws shapes from VML, the older form that Word saves beside each newer one. See frame/word/drawings.ts. */
function simplifyShapes(xml: string): string {
  const wordArt = (words: string): string =>
    `<v:textbox style="${STAND_INS.wordArt}"><w:txbxContent><w:p>${run(`<w:t>${words}</w:t>`)}</w:p></w:txbxContent></v:textbox>`;
  return xml
    .replace(tags('object'), (tag) => tag.replace('w:object', 'w:pict'))
    .replace(/(<\/?v:)roundrect\b/g, '$1rect')
    .replace(/(<\/?v:)(polyline|curve|arc|image)\b/g, '$1shape')
    .replace(/<v:group\b[^<>]*?(\/?)>/g, `<v:shape style="${STAND_INS.group}"$1>`)
    .replaceAll('</v:group>', '</v:shape>')
    .replace(/<v:textpath\b[^<>]*? string="([^"<]*)"/g, (tag, words: string) => wordArt(words) + tag)
    .replace(/<\/mc:Choice>(?=\s*<\/mc:AlternateContent>)/g, '$&<mc:Fallback><w:pict/></mc:Fallback>');
}

/** Replaces each element of a name that holds other elements, and none of its own name. */
async function rewrite(
  xml: string,
  name: string,
  write: (element: XmlElement, xml: string) => string,
): Promise<string> {
  const pieces = xml.split(new RegExp(`(<${name}(?:\\s[^<>]*)?(?<!/)>[^]*?</${name}>)`));
  for (let at = 1; at < pieces.length; at += 2) {
    const piece = pieces[at] ?? '';
    pieces[at] = write(await parseXml(name, [encodeText(piece)]), piece);
  }
  return pieces.join('');
}

function withChoice(fieldStart: XmlElement, xml: string): string {
  const choice = choiceIn(child(fieldStart, 'ffData'));
  return choice === undefined ? xml : xml + text({ '[x]': '☒', '[ ]': '☐' }[choice] ?? choice);
}

/** The library leaves out whole parts of an equation, such as any with an accent, so the frame draws it from TeX. */
function asTex(equation: XmlElement): string {
  return `<m:oMath><m:r>${text(writeMath(equation).slice(1, -1))}</m:r></m:oMath>`;
}

/** The library reads a link inside a tracked change, but no change inside a link. So a link is cut at each change. */
function changesOutsideLinks(): (tag: string, endSlash: string) => string {
  /** For each open element, the start tag of the link that its children are directly in. */
  const links: (string | undefined)[] = [];
  return (tag, endSlash) => {
    if (tag.endsWith('/>')) return tag;
    if (endSlash) links.pop();
    const isChange = /^<\/?w:(ins|del)/.test(tag);
    const link = isChange ? links.at(-1) : undefined;
    if (!endSlash) links.push(tag.startsWith('<w:hyperlink') ? tag : link);
    return link ? `</w:hyperlink>${tag}${link}` : tag;
  };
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
