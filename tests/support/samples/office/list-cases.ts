import { abstractList, inList, level, list, paragraph, set, style } from './word';
import type { WordCase } from './word-cases';

const item = (text: string, id: number, depth = 0) => paragraph(text, inList(id, depth));
const CLAUSES = abstractList(
  1,
  level(0, 'decimal', '%1.'),
  level(1, 'lowerLetter', '%2.'),
  level(2, 'lowerRoman', '(%3)'),
);
const bullets = (id: number, sign: string, left: number) =>
  abstractList(
    id,
    level(
      0,
      'bullet',
      sign,
      `<w:pPr><w:ind w:left="${left}"/></w:pPr><w:rPr><w:rFonts w:ascii="Symbol"/></w:rPr>`,
    ),
  );

/** Documents with automatic numbers, which are compared with LibreOffice's line by line. */
export const LIST_CASES: Record<string, WordCase> = {
  'automatic clauses': {
    body: [
      item('Rent', 1),
      item('Cash', 1, 1),
      item('Coins', 1, 2),
      paragraph('Aside'),
      item('Keys', 1),
      item('Gate', 1, 1),
    ],
    parts: { numbering: CLAUSES + list(1) },
    markdown: '1. Rent\n   a. Cash\n      (i) Coins\n\nAside\n\n2. Keys\n   a. Gate',
  },
  'lists that count on, start again or change a level': {
    body: [item('One', 1), item('On', 2), item('Again', 3), item('Next', 3), item('Changed', 4)],
    parts: {
      numbering:
        CLAUSES +
        list(1) +
        list(2, 1) +
        list(3, 1, `<w:lvlOverride w:ilvl="0">${set({ startOverride: 7 })}</w:lvlOverride>`) +
        list(4, 1, `<w:lvlOverride w:ilvl="0">${level(0, 'upperRoman', '%1)')}</w:lvlOverride>`),
    },
    markdown: '1. One\n2. On\n7. Again\n8. Next\nIX) Changed',
  },
  'a list that begins below its first level': {
    body: [item('Deep', 1, 1), item('Top', 1)],
    parts: { numbering: abstractList(1, level(0, 'decimal', '%1'), level(1, 'decimal', '%1.%2')) + list(1) },
    markdown: '   1.1 Deep\n2 Top',
  },
  'headings that their styles number': {
    body: [
      paragraph('Terms', set({ pStyle: 'Heading1' })),
      paragraph('Rent', set({ pStyle: 'Heading2' })),
      paragraph('Unnumbered', set({ pStyle: 'Heading1' }) + inList(0)),
      paragraph('Ending', set({ pStyle: 'Heading1' })),
    ],
    parts: {
      styles:
        style(
          'Heading1',
          `<w:pPr><w:numPr>${set({ numId: 1 })}</w:numPr></w:pPr>`,
          'paragraph',
          'heading 1',
        ) + style('Heading2', `<w:pPr>${inList(1, 1)}</w:pPr>`, 'paragraph', 'heading 2'),
      numbering:
        abstractList(
          1,
          level(0, 'upperLetter', 'Part %1', set({ pStyle: 'Heading1' })),
          level(1, 'decimalZero', '%1.%2', set({ pStyle: 'Heading2' })),
        ) + list(1),
    },
    markdown: '# Part A Terms\n\n## A.01 Rent\n\n# Unnumbered\n\n# Part B Ending',
  },
  'a list style': {
    body: [item('First', 2), item('Second', 2)],
    parts: {
      styles: style('Steps', `<w:pPr><w:numPr>${set({ numId: 1 })}</w:numPr></w:pPr>`, 'numbering'),
      numbering:
        abstractList(1, set({ styleLink: 'Steps' }), level(0, 'ordinal', '%1')) +
        abstractList(2, set({ numStyleLink: 'Steps' })) +
        list(1) +
        list(2),
    },
    markdown: '1st First\n2nd Second',
  },
  'bullets that nest by their indent': {
    body: [item('Tools', 1), item('Spade', 2), item('Seeds', 1)],
    parts: { numbering: bullets(1, '\uf0b7', 360) + bullets(2, '\uf0b7', 720) + list(1) + list(2) },
    markdown: '- Tools\n   - Spade\n- Seeds',
  },
};
