import { Numbering, type Lists } from '$lib/workspace/formats/office/docx/numbering';
import { shownText } from '$lib/workspace/formats/office/text/symbols';
import { child, valueOf, type XmlElement } from '$lib/workspace/formats/office/xml';
import { all, element } from '../dom';
import { isBlank } from './blocks';
import { numberIn } from './marks';

/**
 * Writes each list item's number or bullet on it, as the model reads them. docx-preview leaves the counting to CSS,
 * which starts again on each page that is drawn lazily, and which knows nothing of lists that restart or go on.
 */
export function numberLists(root: HTMLElement, lists: Lists): void {
  const numbering = new Numbering(lists);
  markHalves(root);
  for (const paragraph of all(root, 'p[class*="docx-num-"]:not(.unnumbered)')) {
    const [, id, level = '0'] = /docx-num-(\d+)-(\d)?/.exec(paragraph.className) ?? [];
    const item = numbering.next(
      node('pPr', undefined, node('numPr', undefined, node('numId', id), node('ilvl', level))),
      [],
    );
    if (!item) continue;
    const rule = lists.get(id)?.levels[item.level]?.element;
    const bullet = shownText(valueOf(rule, 'lvlText') ?? '', child(rule, 'rPr', 'rFonts')?.attributes.ascii);
    const suffix = valueOf(rule, 'suff') ?? 'tab';
    // A character from a private range has a shape only in a font that this device may lack.
    const marker = item.isBullet ? bullet.replace(/\p{Co}/gu, '•') : item.marker;
    paragraph.dataset.marker = suffix === 'space' ? `${marker}\u00a0` : marker;
    paragraph.classList.add(`docx-num-${id}-${level}`, item.isBullet ? 'bulleted' : 'numbered');
    if (suffix === 'tab') paragraph.prepend(element('span', 'tab'));
  }
}

/** The library makes two paragraphs of one that has a page break in it. Only the first with text takes the number. */
function markHalves(root: HTMLElement): void {
  all(root, 'p[class*="cut-"]').forEach((second, index, halves) => {
    const first = halves[index - 1];
    if (first && numberIn(first, 'cut') === numberIn(second, 'cut'))
      (isBlank(first) ? first : second).classList.add('unnumbered');
  });
}

function node(name: string, val: string | undefined, ...children: XmlElement[]): XmlElement {
  return { name, attributes: { val }, children, text: '' };
}
