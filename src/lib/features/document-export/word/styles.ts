import { BorderStyle, type IBorderOptions, type IParagraphStyleOptions, type IPropertiesOptions } from 'docx';

/* Lengths are in twentieths of a point, the sizes of type in half-points, and those of borders in eighths of a point. */

const COLOURS = { heading: '1F3A4D', muted: '595959', line: 'BFC5CA', shade: 'F3F4F5', link: '0B5CAD' };
/** Every system has this font, or one with the same widths. */
const FONT = 'Arial';
const CODE_FONT = 'Consolas';

/** The space between two blocks. */
export const GAP = 160;
export const QUOTE_INDENT = 284;
/** The shading of code reaches this far beyond its text. */
export const CODE_PADDING = 120;
export const CELL_PADDING = 100;
/** A wide table takes smaller type, and narrower margins in its cells. The suffix is that of its styles. */
export const TABLE_SIZES = [
  { suffix: '', size: 19, margin: CELL_PADDING },
  { suffix: 'Small', size: 17, margin: 70 },
  { suffix: 'Smallest', size: 15, margin: 50 },
];

const SINGLE = { line: 240, lineRule: 'auto' } as const;

const line = (size: number, space: number, color = COLOURS.line): IBorderOptions => ({
  style: BorderStyle.SINGLE,
  size,
  space,
  color,
});
const codeEdge = line(4, 5, COLOURS.shade);

/** Word knows its built-in styles by these English names, and shows them in the user's language. */
const PARAGRAPH_STYLES = {
  BodyText: { name: 'Body Text' },
  Title: { name: 'Title', run: { size: 52, bold: true, color: COLOURS.heading } },
  Quote: {
    name: 'Quote',
    run: { color: COLOURS.muted },
    paragraph: { indent: { left: QUOTE_INDENT }, border: { left: line(18, 10) } },
  },
  ListParagraph: { name: 'List Paragraph', paragraph: { spacing: { after: 60 } } },
  ListContinue: { name: 'List Continue', paragraph: { spacing: { after: 60 } } },
  SourceCode: {
    name: 'Source Code',
    run: { font: CODE_FONT, size: 19, noProof: true },
    paragraph: {
      spacing: { before: GAP, after: GAP + 40, ...SINGLE },
      indent: { left: CODE_PADDING, right: CODE_PADDING },
      shading: { type: 'clear', fill: COLOURS.shade },
      border: { top: codeEdge, left: codeEdge, bottom: codeEdge, right: codeEdge },
    },
  },
  Figure: { name: 'Figure', paragraph: { alignment: 'center', spacing: { before: 120, ...SINGLE } } },
  Caption: {
    name: 'caption',
    run: { size: 19, color: COLOURS.muted },
    paragraph: { alignment: 'center', keepLines: true, spacing: { after: 240 } },
  },
  Equation: { name: 'Equation', paragraph: { alignment: 'center' } },
  Rule: { name: 'Horizontal Rule', run: { size: 8 }, paragraph: { border: { bottom: line(6, 1) } } },
  Spacer: { name: 'Spacer', run: { size: 4 }, paragraph: { spacing: { after: 0 } } },
  FootnoteText: {
    name: 'footnote text',
    run: { size: 18 },
    paragraph: { spacing: { after: 40, ...SINGLE } },
  },
  CommentText: {
    name: 'annotation text',
    run: { size: 20 },
    paragraph: { spacing: { after: 0, ...SINGLE } },
  },
  Footer: {
    name: 'footer',
    run: { size: 18, color: COLOURS.muted },
    paragraph: { alignment: 'center', spacing: { after: 0 } },
  },
} satisfies Record<string, Omit<IParagraphStyleOptions, 'id'>>;

export type ParagraphStyle = keyof typeof PARAGRAPH_STYLES | `Heading${number}`;

const HEADING_STYLES = [36, 28, 24, 21, 21, 20].map((size, level): IParagraphStyleOptions => ({
  id: `Heading${level + 1}`,
  name: `heading ${level + 1}`,
  next: 'BodyText',
  run: { size, bold: true, italics: level === 4, color: level < 4 ? COLOURS.heading : COLOURS.muted },
  paragraph: {
    keepNext: true,
    keepLines: true,
    outlineLevel: level,
    spacing: { before: level < 2 ? 360 : 260, after: level === 0 ? GAP : 100, ...SINGLE },
  },
}));

const TABLE_STYLES = TABLE_SIZES.flatMap(({ suffix, size }): IParagraphStyleOptions[] => [
  {
    id: `TableText${suffix}`,
    name: `Table Text ${suffix}`.trim(),
    run: { size },
    paragraph: { spacing: { after: 0, ...SINGLE } },
  },
  {
    id: `TableHeading${suffix}`,
    name: `Table Heading ${suffix}`.trim(),
    basedOn: `TableText${suffix}`,
    run: { bold: true },
  },
]);

const edge = (side: string, size = 4): string =>
  `<w:${side} w:val="single" w:sz="${size}" w:space="0" w:color="${COLOURS.line}"/>`;
const margin = (side: string, width: number): string => `<w:${side} w:w="${width}" w:type="dxa"/>`;

/** The library has no options for a table style, and lacks the style that its own character styles are based on. */
const OTHER_STYLES = [
  '<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">',
  '<w:style w:type="character" w:default="1" w:styleId="DefaultParagraphFont">',
  '<w:name w:val="Default Paragraph Font"/><w:semiHidden/></w:style>',
  '<w:style w:type="table" w:customStyle="1" w:styleId="Table">',
  '<w:name w:val="Table"/><w:basedOn w:val="TableNormal"/><w:tblPr>',
  `<w:tblBorders>${['top', 'left', 'bottom', 'right', 'insideH', 'insideV'].map((side) => edge(side)).join('')}</w:tblBorders>`,
  `<w:tblCellMar>${margin('top', 60)}${margin('left', CELL_PADDING)}${margin('bottom', 60)}${margin('right', CELL_PADDING)}</w:tblCellMar>`,
  '</w:tblPr><w:tblStylePr w:type="firstRow">',
  `<w:tcPr><w:shd w:val="clear" w:color="auto" w:fill="${COLOURS.shade}"/></w:tcPr>`,
  '</w:tblStylePr></w:style></w:styles>',
].join('');

export function stylesFor(language: string): Pick<IPropertiesOptions, 'styles' | 'externalStyles'> {
  const styles = Object.entries(PARAGRAPH_STYLES).map(([id, style]) => ({ id, ...style }));
  return {
    externalStyles: OTHER_STYLES,
    styles: {
      default: {
        document: {
          run: {
            font: { ascii: FONT, hAnsi: FONT, cs: FONT },
            size: 21,
            language: { value: language },
          },
          paragraph: { spacing: { after: GAP, line: 288, lineRule: 'auto' } },
        },
        hyperlink: { run: { color: COLOURS.link, underline: {} } },
      },
      paragraphStyles: [...styles, ...HEADING_STYLES, ...TABLE_STYLES].map((style) => ({
        basedOn: 'Normal',
        quickFormat: true,
        ...style,
      })),
      characterStyles: [
        {
          id: 'InlineCode',
          name: 'Inline Code',
          quickFormat: true,
          run: { font: CODE_FONT, noProof: true, shading: { type: 'clear', fill: COLOURS.shade } },
        },
      ],
    },
  };
}
