import fc from 'fast-check';
import katex from 'katex';
import { beforeAll, describe, expect, test } from 'vitest';
import type { ExtractedDocument } from '$lib/workspace/formats/document';
import { readDocx } from '$lib/workspace/formats/office/docx/read';
import { readPptx } from '$lib/workspace/formats/office/pptx/read';
import { LIST_CASES } from '../support/samples/office/list-cases';
import { DECK_CASES } from '../support/samples/office/slide-cases';
import { deckFile } from '../support/samples/office/slides';
import {
  abstractList,
  inList,
  level,
  list,
  paragraph,
  wordFile,
  type WordSample,
} from '../support/samples/office/word';
import { WORD_CASES } from '../support/samples/office/word-cases';
import { libreOffice, popplerText } from './programs';

type Files = Record<string, Uint8Array<ArrayBuffer>>;

const TEXT = 'txt:Text (encoded):UTF8';

function filesOf<Sample>(
  samples: Record<string, Sample>,
  extension: string,
  write: (sample: Sample) => Files[string],
) {
  return Object.fromEntries(
    Object.entries(samples).map(([name, sample]) => [`${name}.${extension}`, write(sample)]),
  );
}

const markdownOf = ({ pages }: ExtractedDocument) => pages.map(({ markdown }) => markdown).join('\n');

/** A word is a run of letters or of digits, since the oracles run raised digits into the word before them. */
const wordsOf = (text: string): string[] =>
  text
    .normalize('NFKC')
    .replaceAll('\xad', '')
    .toLowerCase()
    .match(/\p{L}+|\p{N}+/gu) ?? [];

/** The signs that KaTeX draws for the equations in a text, such as π for `\pi`. */
function equationsIn(markdown: string) {
  const drawn = Array.from(markdown.matchAll(/\$([^$\n]+)\$/g), ([, tex]) =>
    katex.renderToString(tex, { output: 'html' }),
  );
  return drawn.join(' ').replace(/<[^>]*>/g, '');
}

function missingWords(found: string, markdown: string) {
  // The oracles give 10⁶ as 106, and a note's mark or a tracked change as part of the word beside it.
  const unmarked = markdown.replace(/<\/?su[pb]>|\[\^|\[(Deleted|Inserted)[^:]*: |\]/g, '');
  const given = new Set([markdown, unmarked, equationsIn(markdown)].flatMap(wordsOf));
  return [...new Set(wordsOf(found))].filter((word) => !given.has(word));
}

/** Where a page draws numbers that the file does not hold: the scale of a chart, or its own number. */
const DRAWS_NUMBERS = /\[Chart:|\{page\}/;

const formats = [
  {
    format: 'docx',
    read: readDocx,
    files: filesOf({ ...WORD_CASES, ...LIST_CASES }, 'docx', (sample) => wordFile(sample)),
  },
  { format: 'pptx', read: readPptx, files: filesOf(DECK_CASES, 'pptx', (sample) => deckFile(sample)) },
];

describe.each(formats)('$format', ({ format, read, files: written }) => {
  describe.each(['the test', 'LibreOffice'])('written by %s', (writer) => {
    let [files, pdfs, texts]: Files[] = [{}, {}, {}];

    beforeAll(async () => {
      files = writer === 'LibreOffice' ? await libreOffice(written, format) : written;
      pdfs = await libreOffice(files, 'pdf');
      texts = format === 'docx' ? await libreOffice(files, TEXT) : {};
    });

    test.each(Object.keys(written))('%s lacks no word that LibreOffice or Poppler finds', async (name) => {
      const markdown = markdownOf(await read(files[name]));
      const found = `${await popplerText(pdfs[name])}\n${new TextDecoder().decode(texts[name])}`;
      const missing = missingWords(found, markdown);
      expect(DRAWS_NUMBERS.test(markdown) ? missing.filter((word) => !/^\d+$/.test(word)) : missing).toEqual(
        [],
      );
      // A file that LibreOffice opened as empty would prove nothing.
      if (!name.startsWith('pictures')) expect(wordsOf(found)).not.toEqual([]);
    });
  });
});

/** Three levels in any formats, used by two lists that count together and one that counts apart. */
const randomLists = fc
  .record({
    formats: fc.array(fc.constantFrom('decimal', 'lowerLetter', 'upperRoman'), {
      minLength: 3,
      maxLength: 3,
    }),
    items: fc.array(fc.tuple(fc.integer({ min: 1, max: 3 }), fc.nat(2)), { minLength: 20, maxLength: 30 }),
  })
  .map(({ formats, items }): WordSample => {
    const levels = formats.map((format, index) =>
      level(index, format, '%1.%2.%3.'.slice(0, 3 * (index + 1))),
    );
    return {
      body: items.map(([id, depth]) => paragraph('Item', inList(id, depth))),
      parts: {
        numbering: abstractList(1, ...levels) + abstractList(3, ...levels) + list(1) + list(2, 1) + list(3),
      },
    };
  });

test('every item has the number that LibreOffice gives it', async () => {
  const random = Object.fromEntries(fc.sample(randomLists, { seed: 1, numRuns: 15 }).entries());
  const files = filesOf<WordSample>({ ...LIST_CASES, ...random }, 'docx', (sample) => wordFile(sample));
  const linesOf = (text: string) =>
    text
      .split('\n')
      .map((line) => wordsOf(line).join(' '))
      .filter(Boolean);
  for (const [name, text] of Object.entries(await libreOffice(files, TEXT)))
    expect
      .soft(linesOf(markdownOf(await readDocx(files[name]))), name)
      .toEqual(linesOf(new TextDecoder().decode(text)));
});
