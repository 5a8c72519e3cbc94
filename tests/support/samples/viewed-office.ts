/** Small Word and PowerPoint files for the tests of their viewers. */
import type { Bytes } from '$lib/base/bytes';
import { zipOf } from './zip';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
const NAMESPACES = Object.entries({
  w: `${SCHEMAS}/wordprocessingml/2006/main`,
  wp: `${SCHEMAS}/drawingml/2006/wordprocessingDrawing`,
  pic: `${SCHEMAS}/drawingml/2006/picture`,
  a: `${SCHEMAS}/drawingml/2006/main`,
  p: `${SCHEMAS}/presentationml/2006/main`,
  r: RELATIONSHIPS,
})
  .map(([prefix, uri]) => `xmlns:${prefix}="${uri}"`)
  .join(' ');

const part = (name: string, xml: string): string => `<${name} ${NAMESPACES}>${xml}</${name}>`;

/** Each relationship is its type and its target, under its id. A target with a scheme is outside the package. */
function relationships(byId: Record<string, [string, string]>): string {
  const items = Object.entries(byId).map(([id, [type, target]]) => {
    const mode = target.includes(':') ? ' TargetMode="External"' : '';
    return `<Relationship Id="${id}" Type="${RELATIONSHIPS}/${type}" Target="${target}"${mode}/>`;
  });
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${items.join('')}</Relationships>`;
}

const run = (text: string): string => `<w:r><w:t xml:space="preserve">${text}</w:t></w:r>`;
const paragraph = (...content: string[]): string => `<w:p>${content.join('')}</w:p>`;
const field = (code: string): string => `<w:fldSimple w:instr="${code}">${run('9')}</w:fldSimple>`;
const link = (id: string, text: string): string => `<w:hyperlink r:id="${id}">${run(text)}</w:hyperlink>`;
const footnote = (id: number): string =>
  `<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:footnoteReference w:id="${id}"/></w:r>`;

/** Twelve numbered clauses that fill three pages with no page break, and links and a picture that lead to `outside`. */
export function leaseDocument(outside: string): Promise<Bytes> {
  const numbered =
    '<w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr><w:spacing w:after="2200"/></w:pPr>';
  const clauses = Array.from({ length: 12 }, (_, index) =>
    paragraph(numbered, run(`Clause ${index + 1} of the lease`), index % 11 === 0 ? footnote(index + 1) : ''),
  );
  const body = [
    paragraph(link('web', 'Society'), run(' '), link('script', 'Trap')),
    paragraph(
      '<w:commentRangeStart w:id="1"/>',
      run('Café rent'),
      '<w:commentRangeEnd w:id="1"/><w:r><w:commentReference w:id="1"/></w:r>',
    ),
    paragraph(
      '<w:r><w:drawing><wp:inline><wp:extent cx="900000" cy="200000"/><a:graphic><a:graphicData><pic:pic>',
      '<pic:blipFill><a:blip r:embed="picture" r:link="picture"/></pic:blipFill><pic:spPr/>',
      '</pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>',
    ),
    '<w:altChunk r:id="chunk"/>',
    paragraph(
      numbered.replace('2200', '0'),
      '<w:del><w:r><w:delText>Struck clause</w:delText></w:r></w:del>',
    ),
    ...clauses,
    '<w:sectPr><w:headerReference w:type="first" r:id="cover"/><w:headerReference w:type="default" r:id="header"/>',
    '<w:footerReference w:type="default" r:id="footer"/><w:pgSz w:w="12240" w:h="15840"/>',
    '<w:pgMar w:top="1440" w:right="1440" w:bottom="1440" w:left="1440" w:header="720" w:footer="720"/>',
    '<w:titlePg/></w:sectPr>',
  ];
  return zipOf({
    '_rels/.rels': relationships({ main: ['officeDocument', 'word/document.xml'] }),
    'word/document.xml': part('w:document', `<w:body>${body.join('')}</w:body>`),
    'word/_rels/document.xml.rels': relationships({
      web: ['hyperlink', `${outside}/society`],
      script: ['hyperlink', `javascript:fetch('${outside}/script')`],
      picture: ['image', `${outside}/picture.png`],
      chunk: ['aFChunk', 'chunk.html'],
      cover: ['header', 'header1.xml'],
      header: ['header', 'header2.xml'],
      footer: ['footer', 'footer1.xml'],
      notes: ['footnotes', 'footnotes.xml'],
      comments: ['comments', 'comments.xml'],
      numbering: ['numbering', 'numbering.xml'],
    }),
    'word/chunk.html': `<link rel="preconnect" href="${outside}"><img src="${outside}/chunk.png">`,
    'word/header1.xml': part('w:hdr', paragraph(run('Cover header'))),
    'word/header2.xml': part('w:hdr', paragraph(run('Running header'))),
    'word/footer1.xml': part('w:ftr', paragraph(run('Page '), field('PAGE'), run(' of '), field('NUMPAGES'))),
    'word/footnotes.xml': part(
      'w:footnotes',
      [1, 12]
        .map((id) => `<w:footnote w:id="${id}">${paragraph(run(`Note on ${id}`))}</w:footnote>`)
        .join(''),
    ),
    'word/comments.xml': part(
      'w:comments',
      `<w:comment w:id="1" w:author="Treasurer">${paragraph(run('Is it final?'))}</w:comment>`,
    ),
    'word/numbering.xml': part(
      'w:numbering',
      '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="upperRoman"/>' +
        '<w:lvlText w:val="%1."/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>',
    ),
  });
}

function slidePart(name: string, text: string, placeholder = ''): string {
  return part(
    name,
    `<p:cSld><p:spTree><p:sp><p:nvSpPr><p:cNvPr id="2" name="Text"/><p:cNvSpPr/><p:nvPr>${placeholder}</p:nvPr></p:nvSpPr>` +
      '<p:spPr><a:xfrm><a:off x="900000" y="900000"/><a:ext cx="5000000" cy="2000000"/></a:xfrm></p:spPr>' +
      `<p:txBody><a:bodyPr><a:normAutofit/></a:bodyPr><a:p><a:r><a:rPr sz="2400"/><a:t>${text}</a:t></a:r></a:p></p:txBody>` +
      '</p:sp></p:spTree></p:cSld>',
  );
}

/** A presentation with one text box on each slide, which shrinks its text to fit. */
export function slideDeck(slides: { text: string; notes?: string }[]): Promise<Bytes> {
  const ids = slides.map((_, index) => `<p:sldId id="${256 + index}" r:id="s${index}"/>`);
  const files: Record<string, string> = {
    '_rels/.rels': relationships({ main: ['officeDocument', 'ppt/presentation.xml'] }),
    'ppt/presentation.xml': part(
      'p:presentation',
      `<p:sldIdLst>${ids.join('')}</p:sldIdLst><p:sldSz cx="12192000" cy="6858000"/>`,
    ),
    'ppt/_rels/presentation.xml.rels': relationships(
      Object.fromEntries(slides.map((_, index) => [`s${index}`, ['slide', `slides/slide${index + 1}.xml`]])),
    ),
  };
  slides.forEach(({ text, notes }, index) => {
    const notesPath = `notesSlides/notesSlide${index + 1}.xml`;
    files[`ppt/slides/slide${index + 1}.xml`] = slidePart('p:sld', text);
    if (!notes) return;
    files[`ppt/${notesPath}`] = slidePart('p:notes', notes, '<p:ph type="body"/>');
    files[`ppt/slides/_rels/slide${index + 1}.xml.rels`] = relationships({
      n: ['notesSlide', `../${notesPath}`],
    });
  });
  return zipOf(files);
}
