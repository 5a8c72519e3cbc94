/** Finds the footnotes of Word, LibreOffice and of pages that were made from Markdown. */
import type { Element } from 'hast';
import { attribute, element, elementsIn, removeAll, replace, styleOf, text } from './elements';

const NOTE_ID =
  /^(?:(?:ftn|edn|sdfootnote|sdendnote|ftnt)\d+$|(?:user-content-)?fn(?!ref)[-:_\d]|cite_note-|text\d+-note)/;
const BACK_LINK = /#(?:_(?:ftn|edn)ref|sd\w+anc$|(?:user-content-)?fnref|cite_ref|text\d+-mention)/;

function targetOf(link: Element): string {
  const [, fragment = ''] = attribute(link, 'href').split('#');
  return fragment.replace(/^_|(?<=\d)sym$/g, '');
}

/** The heading, rule and list that stood around the notes. */
function isNotesFrame(node: Element): boolean {
  return (
    styleOf(node, 'mso-element').endsWith('note-list') ||
    /(?:^| )footnotes(?: |$)/.test(attribute(node, 'className'))
  );
}

/** Puts a label in the place of each mention of a note, and moves the notes to the end. `nextLabel` gives a free label. */
export function restoreNotes(body: Element, nextLabel: () => string): void {
  const all = elementsIn(body);
  const notes = new Map(
    all
      .filter((node) => /^(?:div|li|p)$/.test(node.tagName) && NOTE_ID.test(attribute(node, 'id')))
      .map((node) => [attribute(node, 'id'), node]),
  );
  const labels = new Map<Element, string>();
  for (const link of all) {
    const note = link.tagName === 'a' && notes.get(targetOf(link));
    if (!note) continue;
    const label = labels.get(note) ?? nextLabel();
    labels.set(note, label);
    replace(link, element('data', [text(label)], { dataMention: label }));
  }
  const isEmptied = (frame: Element): boolean => {
    const held = elementsIn(frame).filter((node) => notes.get(attribute(node, 'id')) === node);
    return held.length > 0 && held.every((note) => labels.has(note));
  };
  removeAll(body, (node) => labels.has(node) || (isNotesFrame(node) && isEmptied(node)));
  for (const [note, label] of labels) {
    removeAll(
      note,
      (node) => BACK_LINK.test(attribute(node, 'href')) || /backlink/.test(attribute(node, 'className')),
    );
    body.children.push(element('aside', note.children, { dataNote: label }));
  }
}
