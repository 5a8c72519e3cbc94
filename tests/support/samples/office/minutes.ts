import { graphic, image, math } from './drawings';
import { address } from './package';
import {
  abstractList,
  cell,
  drawing,
  field,
  inList,
  level,
  list,
  margin,
  paragraph,
  row,
  run,
  set,
  table,
  wordFile,
} from './word';

const TURN = run('<w:lastRenderedPageBreak/>');

const note = (id: number, attributes = '', mark = '') =>
  run(`<w:footnoteReference w:id="${id}" ${attributes}/>${mark && `<w:t>${mark}</w:t>`}`);
const textBox = (text: string) =>
  `<v:rect><v:textbox><w:txbxContent>${paragraph(text)}</w:txbxContent></v:textbox></v:rect>`;
const picture = (id: string) =>
  drawing(
    graphic(
      'picture',
      `<pic:pic><pic:blipFill><a:blip r:embed="${id}"/></pic:blipFill><pic:spPr/></pic:pic>`,
    ),
  );
const section = (properties: string) =>
  `<w:sectPr><w:pgSz w:w="9000" w:h="6000"/><w:pgMar w:top="900" w:bottom="900" w:left="900" w:right="900" w:header="400" w:footer="400"/>${properties}</w:sectPr>`;

/** Five pages as Word recorded them, numbered i and 7 to 10, with much that the viewer's library cannot draw by itself. */
export function minutesDocument(outside: string) {
  const margins =
    '<w:headerReference w:type="default" r:id="odd"/><w:headerReference w:type="even" r:id="even"/><w:footerReference w:type="default" r:id="foot"/><w:footerReference w:type="even" r:id="foot"/>';
  const body = [
    paragraph(['Minutes', note(1, 'w:customMarkFollows="1"', '*')]),
    paragraph(run(`<w:pict><v:group>${textBox('Chair')}${textBox('Clerk')}</v:group></w:pict>`)),
    paragraph(
      run('<w:pict><v:shape><v:textpath string="DRAFT"/></v:shape></w:pict>'),
      section(`${margins}<w:pgNumType w:fmt="lowerRoman"/>`),
    ),
    paragraph([
      TURN,
      'We sowed 10',
      run('6', set({ vertAlign: 'superscript' })),
      ' seeds in ',
      `<w:del>${run('<w:delText>30</w:delText>')}</w:del><w:ins>${run('60')}</w:ins>`,
      ` beds of `,
      `<m:oMath>${math('sSubSup', { e: 'x', sub: '1', sup: '2' })}</m:oMath>`,
      note(2),
      TURN,
      'and watered them.',
    ]),
    table(
      2,
      row([cell('North', set({ vMerge: 'restart' })), paragraph(['Dry ', TURN, 'and steep'])]),
      row([cell('<w:p/>', set({ vMerge: '' })), 'Wet']),
    ),
    paragraph(run(picture('plan'))),
    paragraph([run('<w:br w:type="page"/>'), TURN, 'Close'], inList(1)),
    section('<w:pgNumType w:start="7"/>'),
  ];
  const link = `<w:hyperlink r:id="source">${run('Almanac')}</w:hyperlink>`;
  const footnotes = `<w:footnote w:id="1">${paragraph('* Unsigned')}</w:footnote><w:footnote w:id="2">${paragraph(link)}</w:footnote>`;
  return wordFile({
    body,
    pages: 5,
    parts: {
      numbering: abstractList(1, level(0, 'decimal', '%1.')) + list(1),
      settings: set({ evenAndOddHeaders: '' }),
    },
    related: {
      odd: margin('header', 'header1', paragraph('Odd header')),
      even: margin('header', 'header2', paragraph('Even header')),
      foot: margin('footer', 'footer1', paragraph(['Sheet ', field('PAGE', '1')])),
      plan: { ...image('word/media/plan.emf'), content: new Uint8Array(8) },
      source: address(`${outside}/other`),
      footnotes: {
        type: 'footnotes',
        path: 'word/footnotes.xml',
        content: `<w:footnotes>${footnotes}</w:footnotes>`,
        related: { source: address(`${outside}/almanac`) },
      },
    },
  });
}
