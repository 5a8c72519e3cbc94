import {
  CHART,
  chart,
  COLUMNS,
  COLUMNS_MARKDOWN,
  graphic,
  image,
  line,
  math,
  SMART_ART,
  SMART_ART_MARKDOWN,
  smartArt,
  textRun,
} from './drawings';
import { address } from './package';
import { body, frame, group, picture, shape, shapeTree, title, type DeckSample } from './slides';

/** A presentation and what a reader must make of each slide. LibreOffice judges the same presentations. */
export interface DeckCase extends DeckSample {
  markdown: string[];
  pictures?: string[];
  omissions?: string[];
}

const numbered = (text: string, type: string, level = 0, more = '') =>
  line(text, `<a:buAutoNum type="${type}" ${more}/>`, level);
const cell = (text: string, attributes = '') =>
  `<a:tc ${attributes}><a:txBody><a:bodyPr/>${line(text)}</a:txBody></a:tc>`;
const row = (...cells: string[]) => `<a:tr h="400000">${cells.join('')}</a:tr>`;
const said = (text: string) => `<p188:txBody>${line(text)}</p188:txBody>`;

export const DECK_CASES: Record<string, DeckCase> = {
  'slides in the order of the show, with titles first and hidden ones marked': {
    slides: [
      {
        shapes: [body(line('Dig'), line('Deeply', '', 1), line('No bullet', '<a:buNone/>')), title('Spring')],
      },
      { shapes: [title('Spare')], attributes: 'show="0"' },
    ],
    markdown: ['# Spring\n\n- Dig\n   - Deeply\n\nNo bullet', '[Hidden slide]\n\n# Spare'],
  },
  'automatic numbers': {
    slides: [
      {
        shapes: [
          body(
            numbered('Sow', 'arabicPeriod', 0, 'startAt="3"'),
            numbered('Thinly', 'alphaLcParenR', 1),
            line(''),
            numbered('Reap', 'arabicPeriod', 0, 'startAt="3"'),
            numbered('Early', 'alphaLcParenR', 1),
            numbered('Store', 'romanUcPeriod'),
          ),
        ],
      },
    ],
    markdown: ['3. Sow\n   a) Thinly\n4. Reap\n   a) Early\nI. Store'],
  },
  'columns, rows and groups in reading order': {
    slides: [
      {
        shapes: [
          shape('Costly', [6, 3, 3, 4]),
          shape('Against', [6, 2, 3, 1]),
          shape('Cheap', [1, 3, 3, 4]),
          shape('For', [1, 2, 3, 1]),
        ],
      },
      {
        shapes: [
          group([1, 6, 6, 1], shape('Five', [4, 6, 3, 1]), shape('Water', [1, 6, 3, 1])),
          shape('Forty', [4, 2, 3, 1]),
          shape('Rent', [1, 2, 3, 1]),
        ],
      },
    ],
    markdown: ['For\n\nCheap\n\nAgainst\n\nCostly', 'Rent\n\nForty\n\nWater\n\nFive'],
  },
  'raised and struck text, links and equations': {
    slides: [
      {
        shapes: [
          shape(
            line(
              textRun('10') +
                textRun('6', 'baseline="30000"') +
                textRun(' not', 'strike="sngStrike"') +
                '<a:br/>' +
                textRun('Map', '', '<a:hlinkClick r:id="site"/>'),
            ),
            [1, 1, 8, 2],
          ),
          `<mc:AlternateContent><mc:Choice Requires="a14">${shape(line(`<a14:m><m:oMath>${math('rad', { deg: '', e: '𝜋𝑥' })}</m:oMath></a14:m>`), [1, 4, 8, 2])}</mc:Choice><mc:Fallback>${shape(' ', [1, 4, 8, 2])}</mc:Fallback></mc:AlternateContent>`,
        ],
        related: { site: address('https://example.org/') },
      },
    ],
    markdown: ['10<sup>6</sup> ~~not~~\n[Map](https://example.org/)\n\n$\\sqrt{\\pi x}$'],
  },
  'a table with merged cells': {
    slides: [
      {
        shapes: [
          frame(
            graphic(
              'table',
              `<a:tbl><a:tblPr/><a:tblGrid>${'<a:gridCol w="2000000"/>'.repeat(3)}</a:tblGrid>` +
                row(cell('Site'), cell('Rent'), cell('Water')) +
                row(cell('North', 'rowSpan="2"'), cell('45', 'gridSpan="2"'), cell('', 'hMerge="1"')) +
                row(cell('', 'vMerge="1"'), cell('40'), cell('5')) +
                '</a:tbl>',
            ),
          ),
        ],
      },
    ],
    markdown: [
      '| Site | Rent | Water |\n| --- | --- | --- |\n| North | 45 | [merged left] |\n| North | 40 | 5 |',
    ],
  },
  'a chart and SmartArt': {
    slides: [
      { shapes: [frame(CHART)], related: { chart: chart('ppt', COLUMNS) } },
      { shapes: [frame(SMART_ART)], related: { diagram: smartArt('ppt') } },
    ],
    markdown: [COLUMNS_MARKDOWN, SMART_ART_MARKDOWN],
  },
  'a flowchart, and shapes that the audience does not see': {
    slides: [
      {
        shapes: [
          shape('Apply', [1, 2, 2, 1], { identity: 'id="7"' }),
          shape('Wait', [5, 2, 2, 1], { identity: 'id="8"' }),
          '<p:cxnSp><p:nvCxnSpPr><p:cNvPr id="9" name=""/><p:cNvCxnSpPr><a:stCxn id="7" idx="0"/><a:endCxn id="8" idx="0"/></p:cNvCxnSpPr></p:nvCxnSpPr><p:spPr><a:ln><a:tailEnd type="arrow"/></a:ln></p:spPr></p:cxnSp>',
          shape('Old', [1, 7, 2, 1], { identity: 'id="10" hidden="1"' }),
          shape('Parked', [11, 2, 2, 1]),
        ],
      },
    ],
    markdown: ['Apply\n\nWait\n\n[Hidden: Old]\n\n[Connectors: Apply → Wait]\n\n[Outside the slide: Parked]'],
  },
  'text from the layout and the master, without their prompts, and slide numbers': {
    slides: [
      { shapes: [title('Bare')], attributes: 'showMasterSp="0"' },
      {
        shapes: [
          shape(line('<a:fld id="{1}" type="slidenum"><a:t>9</a:t></a:fld>'), [8, 9, 1, 1], {
            placeholder: 'type="sldNum" idx="12"',
          }),
        ],
      },
    ],
    onLayout: shape('Draft', [1, 9, 2, 1]),
    onMaster: shape('Confidential', [4, 9, 3, 1]),
    markdown: ['# Bare', '[Footer: 2]\n\n[From the layout:\nDraft\n\nConfidential\n]'],
  },
  'notes, and comments old and modern': {
    slides: [
      {
        shapes: [title('Rent')],
        related: {
          notes: {
            type: 'notesSlide',
            path: 'ppt/notesSlides/notesSlide1.xml',
            content: `<p:notes>${shapeTree(shape('Pause here.', undefined, { placeholder: 'type="body" idx="1"' }), shape('1', undefined, { placeholder: 'type="sldNum"' }))}</p:notes>`,
          },
          old: {
            type: 'comments',
            path: 'ppt/comments/comment1.xml',
            content:
              '<p:cmLst><p:cm authorId="0" idx="1"><p:pos x="1" y="1"/><p:text>Too low?</p:text></p:cm></p:cmLst>',
          },
        },
      },
      {
        shapes: [],
        related: {
          modern: {
            type: 'comments',
            path: 'ppt/comments/modernComment1.xml',
            content: `<p188:cmLst><p188:cm authorId="{A}" status="resolved"><p188:replyLst><p188:reply authorId="{A}">${said('Done.')}</p188:reply></p188:replyLst>${said('Add a map.')}</p188:cm></p188:cmLst>`,
          },
        },
      },
    ],
    related: {
      old: {
        type: 'commentAuthors',
        path: 'ppt/commentAuthors.xml',
        content: '<p:cmAuthorLst><p:cmAuthor id="0" name="Treasurer"/></p:cmAuthorLst>',
      },
      modern: {
        type: 'authors',
        path: 'ppt/authors.xml',
        content: '<p188:authorLst><p188:author id="{A}" name="Secretary"/></p188:authorLst>',
      },
    },
    markdown: [
      '# Rent\n\n[Notes: Pause here.]\n\n[Comment by Treasurer: Too low?]',
      '[Comment by Secretary: Add a map. (resolved)]\n\n[Comment by Secretary: Done. (a reply)]',
    ],
  },
  'pictures, and what cannot be given': {
    slides: [
      {
        shapes: [
          picture('map', 'A map', [1, 1, 2, 1]),
          picture('map', 'A tour', [1, 3, 2, 1], '<a:videoFile r:link="film"/>'),
          picture('plan', '', [1, 5, 2, 1]),
          frame(
            graphic(
              'http://schemas.openxmlformats.org/presentationml/2006/ole',
              '<p:oleObj progId="Visio.Drawing"/>',
            ),
            [1, 7, 2, 1],
          ),
        ],
        related: { map: image('ppt/media/map.png'), plan: image('ppt/media/plan.wmf') },
      },
    ],
    markdown: [
      '![A map](#picture=1)\n\n![A tour](#picture=1) [Not shown: video (A tour)]\n\n[Not shown: EMF or WMF drawing]\n\n[Not shown: embedded object (Visio.Drawing)]',
    ],
    pictures: ['ppt/media/map.png'],
    omissions: ['1 video', '1 EMF or WMF drawing', '1 embedded object'],
  },
};
