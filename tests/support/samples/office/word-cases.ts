import {
  CHART,
  chart,
  COLUMNS,
  COLUMNS_MARKDOWN,
  graphic,
  image,
  math,
  mathRun,
  SMART_ART,
  SMART_ART_MARKDOWN,
  smartArt,
} from './drawings';
import { address } from './package';
import {
  cell,
  drawing,
  field,
  fieldCharacter,
  instruction,
  margin,
  paragraph,
  row,
  run,
  set,
  style,
  table,
  type WordSample,
} from './word';

/** A document and what a reader must make of it. LibreOffice judges the same documents. */
export interface WordCase extends WordSample {
  markdown: string;
  pictures?: string[];
  omissions?: string[];
}

const BOLD = set({ b: '' });
const RAISED = set({ vertAlign: 'superscript' });
const change = (name: string, content: string) =>
  `<w:${name} w:id="9" w:author="Editor">${content}</w:${name}>`;
const control = (properties: string, content: string) =>
  `<w:sdt><w:sdtPr>${properties}</w:sdtPr><w:sdtContent>${content}</w:sdtContent></w:sdt>`;
const note = (kind: string, id: number, content: string) => `<w:${kind} w:id="${id}">${content}</w:${kind}>`;
const picture = (id: string, description: string) =>
  run(
    drawing(
      graphic('picture', `<pic:pic><pic:blipFill><a:blip r:embed="${id}"/></pic:blipFill></pic:pic>`),
      description,
    ),
  );
const BOX = `<w:txbxContent>${paragraph('Gates shut at dusk')}</w:txbxContent>`;

export const WORD_CASES: Record<string, WordCase> = {
  'line breaks, table rows and footnotes': {
    body: [
      paragraph(['Flat 1', run('<w:br/>'), '23 High Street', run('<w:footnoteReference w:id="2"/>', RAISED)]),
      table(3, row(['a', '', 'c']), row(['1', '2', '3'])),
    ],
    parts: { footnotes: note('footnote', 2, paragraph('Until May.')) },
    markdown:
      'Flat 1\n23 High Street[^1]\n\n| a |  | c |\n| --- | --- | --- |\n| 1 | 2 | 3 |\n\n[^1]: Until May.',
  },
  'raised, lowered and struck text, also from styles': {
    body: [
      paragraph([
        '10',
        run('6', RAISED),
        ' of H',
        run('2', set({ rStyle: 'Low' })),
        'O in m',
        run('3', set({ position: 8 })),
      ]),
      paragraph(
        ['Void', run(' stands', set({ strike: 0 })), run(' too', set({ rStyle: 'Struck' }))],
        set({ pStyle: 'Later' }),
      ),
    ],
    parts: {
      styles:
        style('Low', `<w:rPr>${set({ vertAlign: 'subscript' })}</w:rPr>`, 'character') +
        style('Struck', `<w:rPr>${set({ strike: '' })}</w:rPr>`, 'character') +
        style('Void', `<w:rPr>${set({ strike: '' })}</w:rPr>`) +
        style('Later', set({ basedOn: 'Void' })),
    },
    markdown: '10<sup>6</sup> of H<sub>2</sub>O in m<sup>3</sup>\n\n~~Void~~ stands too',
  },
  'emphasis, joined across runs and never inside a word': {
    body: [
      paragraph([
        run('Pay ', BOLD),
        run('now ', BOLD),
        run('O', BOLD),
        'r',
        run(', ', BOLD),
        run('later', set({ i: '' })),
      ]),
      paragraph([
        run('Note ', BOLD),
        run('well ', BOLD),
        run('this', set({ highlight: 'yellow' })),
        ' and ',
        run('that', set({ u: 'single' })),
      ]),
    ],
    markdown: 'Pay now Or, *later*\n\n**Note well** <mark>this</mark> and <u>that</u>',
  },
  'text that only looks like markup': {
    body: paragraph('# of plots: 2*3 at $5, a_b, [^1] and &lt;sup>'),
    markdown: '\\# of plots: 2*3 at $5, a_b, \\[^1] and \\<sup>',
  },
  'headings from styles in any language': {
    body: [
      paragraph([run('Rules', BOLD)], set({ pStyle: 'berschrift1' })),
      paragraph('Water', set({ pStyle: 'Own' })),
      paragraph('Contents', set({ pStyle: 'Unlisted' })),
    ],
    parts: {
      styles:
        style('berschrift1', '', 'paragraph', 'heading 1') +
        style('Second', `<w:pPr>${set({ outlineLvl: 1 })}</w:pPr>`) +
        style('Own', set({ basedOn: 'Second' })) +
        style('Unlisted', `${set({ basedOn: 'Second' })}<w:pPr>${set({ outlineLvl: 9 })}</w:pPr>`),
    },
    markdown: '# Rules\n\n## Water\n\nContents',
  },
  'a table with cells merged down and across': {
    body: table(
      4,
      row(['Site', 'Rent', 'Water', 'Total']),
      row([cell('North', set({ vMerge: 'restart' })), '40', '5', cell('90', set({ vMerge: 'restart' }))]),
      row([cell('', set({ vMerge: '' })), cell('45', set({ gridSpan: 2 })), cell('', set({ vMerge: '' }))]),
      row(['8', '9'], set({ gridBefore: 2 })),
    ),
    markdown: `| Site | Rent | Water | Total |
| --- | --- | --- | --- |
| North | 40 | 5 | 90 |
| North | 45 | [merged left] | [merged above] |
|  |  | 8 | 9 |`,
  },
  'a table with paragraphs, a control and a table in its cells': {
    body: table(
      2,
      row([paragraph('One') + paragraph('Two|three'), control('', cell('Chosen'))]),
      row([table(2, row(['in', 'side'])) + paragraph(''), 'End']),
    ),
    markdown:
      '| One<br>Two\\|three | Chosen |\n| --- | --- |\n| <table><tr><td>in</td><td>side</td></tr></table> | End |',
  },
  'an equation': {
    body: paragraph([
      'Solve ',
      `<m:oMath>${mathRun('y=')}${math('f', { num: math('sSup', { e: 'x', sup: '2' }), den: '2' })}</m:oMath>`,
      ' for y.',
    ]),
    markdown: 'Solve $y=\\frac{x^{2}}{2}$ for y.',
  },
  'fields, by their results': {
    body: [
      paragraph([
        fieldCharacter('begin'),
        instruction('TOC \\o'),
        fieldCharacter('separate'),
        `<w:hyperlink w:anchor="a">${run('Rent')}${run('<w:tab/>')}${field('PAGEREF a', '1')}</w:hyperlink>`,
      ]),
      paragraph(['Keys', fieldCharacter('end')]),
      paragraph([
        '<w:bookmarkStart w:id="1" w:name="a"/>',
        'Table ',
        `<w:fldSimple w:instr="SEQ Table">${run('1')}</w:fldSimple>`,
        '<w:bookmarkEnd w:id="1"/>',
        field('XE "index"'),
      ]),
      paragraph(['See ', field('REF a \\h', 'Table 1')]),
      paragraph([
        fieldCharacter('begin'),
        instruction('IF'),
        field('MERGEFIELD Paid', 'no'),
        instruction('= "no" "Overdue" ""'),
        fieldCharacter('separate'),
        'Overdue',
        fieldCharacter('end'),
      ]),
    ],
    markdown: 'Rent\t1\n\nKeys\n\nTable 1\n\nSee Table 1\n\nOverdue',
  },
  links: {
    body: paragraph([
      `<w:hyperlink r:id="site" w:anchor="fees">${run('Our ')}${run('fees', set({ u: 'single' }))}</w:hyperlink>`,
      ' and ',
      field('HYPERLINK \\o "A tip" "https://example.org/a (b)" \\l "c"', 'map'),
    ]),
    related: { site: address('https://example.org/') },
    markdown: '[Our fees](https://example.org/#fees) and [map](https://example.org/a%20%28b%29#c)',
  },
  'legacy form fields': {
    body: paragraph([
      field('FORMCHECKBOX', undefined, `<w:checkBox>${set({ default: 0, checked: '' })}</w:checkBox>`),
      ' Shed ',
      field('FORMCHECKBOX', undefined, `<w:checkBox>${set({ default: 1, checked: 0 })}</w:checkBox>`),
      ' Size: ',
      field(
        'FORMDROPDOWN',
        undefined,
        `<w:ddList>${set({ result: 1, listEntry: 'Half' })}${set({ listEntry: 'Full' })}</w:ddList>`,
      ),
      ' Plot: ',
      field('FORMTEXT', '14b', '<w:textInput/>'),
    ]),
    markdown: '[x] Shed [ ] Size: Full Plot: 14b',
  },
  'content controls, filled and empty': {
    body: [
      paragraph([
        control('<w14:checkbox><w14:checked w14:val="1"/></w14:checkbox>', run('☒')),
        ' Site: ',
        control('', run('North')),
      ]),
      control(set({ showingPlcHdr: '' }), paragraph('Enter a date')),
    ],
    markdown: '[x] Site: North\n\n[Placeholder: Enter a date]',
  },
  'comments with their author, anchor and replies': {
    body: paragraph([
      'Rent is ',
      '<w:commentRangeStart w:id="0"/>',
      'forty pounds',
      '<w:commentRangeEnd w:id="0"/>',
      run('<w:commentReference w:id="0"/>'),
      run('<w:commentReference w:id="1"/>'),
      ' a year.',
    ]),
    parts: {
      comments:
        `<w:comment w:id="0" w:author="Treasurer"><w:p w14:paraId="0A">${run('Too low?')}</w:p></w:comment>` +
        `<w:comment w:id="1" w:author="Secretary"><w:p w14:paraId="0B">${run('Agreed.')}</w:p></w:comment>`,
      commentsExtended:
        '<w15:commentEx w15:paraId="0A" w15:done="1"/><w15:commentEx w15:paraId="0B" w15:paraIdParent="0A"/>',
    },
    markdown: `Rent is forty pounds a year.

[Comment by Treasurer: Too low? (on “forty pounds”, resolved)]

[Comment by Secretary: Agreed. (a reply)]`,
  },
  'tracked changes and hidden text': {
    body: [
      paragraph([
        'Due in ',
        change('del', run('<w:delText>30</w:delText>')),
        change('ins', run('60')),
        ' days',
        run(' or so', set({ vanish: '' })),
      ]),
      table(1, row(['Kept']), row(['Dropped'], change('del', ''))),
    ],
    markdown:
      'Due in [Deleted by Editor: 30][Inserted by Editor: 60] days [Hidden: or so]\n\n| Kept |\n| --- |\n| [Deleted by Editor: Dropped] |',
  },
  'notes, numbered in the order of their references': {
    body: paragraph([
      '4,200',
      run('<w:footnoteReference w:id="3"/>', RAISED),
      ' sold ',
      run('<w:footnoteReference w:customMarkFollows="1" w:id="4"/><w:t>†</w:t>', RAISED),
      ' twice ',
      run('<w:endnoteReference w:id="2"/>', RAISED),
    ]),
    parts: {
      footnotes:
        note('footnote', 3, paragraph('Net.') + paragraph('Rounded.')) +
        note('footnote', 4, paragraph('Roughly.')),
      endnotes: note('endnote', 2, paragraph([run('<w:endnoteRef/>'), ' See the ledger.'])),
    },
    markdown:
      '4,200[^1] sold [^†] twice [^i]\n\n[^1]: Net.\n\n    Rounded.\n\n[^†]: Roughly.\n\n[^i]: See the ledger.',
  },
  'the headers and footers that are shown, once each': {
    body: [
      paragraph(
        'One',
        '<w:sectPr><w:headerReference w:type="default" r:id="top"/><w:headerReference w:type="first" r:id="unused"/><w:footerReference w:type="default" r:id="foot"/></w:sectPr>',
      ),
      paragraph('Two'),
      '<w:sectPr><w:headerReference w:type="first" r:id="annex"/><w:titlePg/></w:sectPr>',
    ],
    related: {
      top: margin('header', 'header1', paragraph('Draft')),
      unused: margin('header', 'header2', paragraph('Left over')),
      annex: margin('header', 'header3', paragraph('Annex')),
      foot: margin('footer', 'footer1', paragraph(['Page ', field('PAGE', '7')])),
    },
    markdown: '[Header: Draft]\n\nOne\n\n[Footer: Page {page}]\n\n[Header of the first page: Annex]\n\nTwo',
  },
  'a text box, once, and WordArt': {
    body: paragraph([
      'Welcome ',
      run(
        `<mc:AlternateContent><mc:Choice Requires="wps">${drawing(
          graphic(
            'http://schemas.microsoft.com/office/word/2010/wordprocessingShape',
            `<wps:wsp><wps:spPr><a:prstGeom prst="rect"/></wps:spPr><wps:txbx>${BOX}</wps:txbx><wps:bodyPr/></wps:wsp>`,
          ),
        )}</mc:Choice><mc:Fallback><w:pict><v:shape><v:textbox>${BOX}</v:textbox></v:shape></w:pict></mc:Fallback></mc:AlternateContent>`,
      ),
      run('<w:pict><v:shape id="PowerPlusWaterMarkObject1"><v:textpath string="Sample"/></v:shape></w:pict>'),
    ]),
    markdown: 'Welcome\n\n[Text box: Gates shut at dusk]\n\n[Watermark: Sample]',
  },
  'symbols and special characters': {
    body: paragraph([
      '5 ',
      run('<w:sym w:font="Symbol" w:char="F0B1"/>'),
      ' 1 ',
      run('\uf06d', '<w:rFonts w:ascii="Symbol" w:hAnsi="Symbol"/>'),
      ' ',
      run('<w:sym w:font="Wingdings" w:char="F0FC"/>'),
      run(
        '<w:t xml:space="preserve"> re</w:t><w:noBreakHyphen/><w:t>plan</w:t><w:softHyphen/><w:t>ted</w:t>',
      ),
    ]),
    markdown: '5 ± 1 μ ✓ re-planted',
  },
  'a drop cap': {
    body: [paragraph('O', '<w:framePr w:dropCap="drop" w:lines="3"/>'), paragraph('nce a year')],
    markdown: 'Once a year',
  },
  'a chart and SmartArt': {
    body: [paragraph(run(drawing(CHART))), paragraph(run(drawing(SMART_ART)))],
    related: { chart: chart('word', COLUMNS), diagram: smartArt('word') },
    markdown: `${COLUMNS_MARKDOWN}\n\n${SMART_ART_MARKDOWN}`,
  },
  'pictures, and what cannot be given': {
    body: [
      paragraph([picture('map', 'A map'), picture('map', '')]),
      paragraph(picture('plan', 'A plan')),
      paragraph(run('<w:object><o:OLEObject ProgID="Excel.Sheet.12"/></w:object>')),
    ],
    related: { map: image('word/media/map.png'), plan: image('word/media/plan.emf') },
    markdown:
      '![A map](#picture=1)![](#picture=1)\n\n[Not shown: EMF or WMF drawing (A plan)]\n\n[Not shown: embedded object (Excel.Sheet.12)]',
    pictures: ['word/media/map.png'],
    omissions: ['1 EMF or WMF drawing', '1 embedded object'],
  },
};
