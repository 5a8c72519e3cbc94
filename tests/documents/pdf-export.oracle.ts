/** The PDF writer, judged by Poppler. */
import fc from 'fast-check';
import UPNG from 'upng-js';
import { beforeAll, describe, expect, test } from 'vitest';
import { TemporaryError } from '$lib/base/errors';
import { OnlyPrintableError, type Picture } from '$lib/features/document-export/document';
import type { Family } from '$lib/features/document-export/pdf/fonts';
import { readFamily, typeset } from './typeset';

type Pdf = Awaited<ReturnType<typeof typeset>>;

const FENCE = '```';
/** The text area of A4, in points, with a little room for punctuation that hangs into the margin. */
const AREA = { left: 70, right: 528, top: 66, bottom: 776 };

const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, at) => make(at));
const table = (header: string[], rows: string[][]) =>
  [header, header.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');

function picture(width: number, height: number, svg?: string): Picture {
  const bytes = new Uint8Array(UPNG.encode([new Uint8Array(16 * 16 * 4).fill(255).buffer], 16, 16, 0));
  return { type: 'image/png', bytes, width, height, svg };
}

const imagesOf = (pdf: Pdf) =>
  pdf
    .poppler('pdfimages', '-list', '-')
    .split('\n')
    .filter((line) => /^ +\d+ +\d+ image /.test(line));

function expectInsideMargins(pdf: Pdf) {
  const outside = pdf.words.filter(
    ({ left, right, top, bottom }) =>
      left < AREA.left || right > AREA.right || top < AREA.top || bottom > AREA.bottom,
  );
  expect(outside.map(({ text }) => text)).toEqual(pdf.pages.map((_, index) => String(index + 1)));
}

describe('a report', () => {
  const FILLER = times(12, (at) => `Paragraph ${at} ${'fills the page with plain words. '.repeat(8)}`);
  let pdf: Pdf;
  beforeAll(async () => {
    const markdown = [
      '# Tides',
      'The **first** office finds *waves*, ~~not~~ `level()` and [tables](https://tides.test/a?b=1).[^late]',
      'See [the results](#results).\nΕλληνικά, русский, Tiếng Việt.',
      '3. Look\n4. Measure\n   - [x] Bought\n   - [ ] Read',
      '> Nobody waits.',
      '![Harbour](harbour.png) ![Lost](lost.png)',
      ...FILLER,
      '## Results[^early]',
      table(['Port', 'Range'], [['North', '4.2']]),
      `${FENCE}python\ndef level(t):\n\treturn t != 2\n${FENCE}`,
      '[^early]: Defined before.\n[^late]: Mentioned before.\n[^idle]: Never mentioned.',
    ];
    pdf = await typeset(markdown.join('\n\n'), { pictures: { 'harbour.png': picture(4000, 1000) } });
  });

  test('has every word, in order, with each note at the foot of its page', () => {
    expect(pdf.notes).toEqual([]);
    expect(pdf.pages).toHaveLength(2);
    expect(pdf.pages[0]).toMatch(
      /^Tides The first office finds waves, not level\(\) and tables\.1 See the results\. Ελληνικά, русский, Tiếng Việt\. 3\. Look 4\. Measure ☑ Bought ☐ Read Nobody waits\. \[Lost\] Paragraph 0 .* 1 Mentioned before\. 1$/,
    );
    expect(pdf.pages[1]).toMatch(
      /Results2 Port Range North 4\.2 def level\(t\): return t != 2 3 Never mentioned\. 2 Defined before\. 2$/,
    );
    for (const paragraph of FILLER) expect(pdf.text).toContain(paragraph.slice(0, 40));
    expectInsideMargins(pdf);
  });

  test('has its title, outline, links, picture and fonts', () => {
    expect(pdf.poppler('pdfinfo', '-')).toMatch(/Title: +A title\n.*Page size: .*\(A4\)/s);
    const xml = pdf.poppler('pdftohtml', '-xml', '-i', '-stdout', '-', 'report');
    expect(xml).toMatch(/<item page="1">Tides<\/item>\s*<outline>\s*<item page="2">Results<\/item>/);
    expect(xml).toMatch(/<a href="report\.html#2">[^<]*results/);
    expect(xml).toMatch(/<a href="report\.html#1">[^<]*1/);
    expect(pdf.poppler('pdfinfo', '-url', '-')).toContain('https://tides.test/a?b=1');
    expect(imagesOf(pdf)).toHaveLength(1);
    const fonts = pdf.poppler('pdffonts', '-').trim().split('\n').slice(2);
    expect(fonts.join()).toMatch(/NotoSerif-Italic.*JetBrainsMono/);
    for (const font of fonts) expect(font, 'is embedded, with its characters').toMatch(/yes yes yes/);
  });
});

test('the paper is Letter where that is used', async () => {
  expect((await typeset('', { locale: 'en-US' })).poppler('pdfinfo', '-')).toContain('(letter)');
});

test('what looks like Typst is only text', async () => {
  const text = '#panic("x") #read("/main.typ") ") + panic() + (" @label <label> // = -- ... \'a\'';
  const pdf = await typeset(`# ${text}\n\n${text}\n\n\`${text}\`\n\n$\\text{\\#panic("x")}$ a\u0001b\ud800`);
  expect(pdf.text.split('#read("/main.typ") ") + panic() + ("')).toHaveLength(4);
  expect(pdf.text).toContain(`${text} #panic("x") ab\ufffd`);
});

test('the marks of two notes never read as one number', async () => {
  const pdf = await typeset('A[^a][^b] **B[^a]**[^b] C[^a] [^b] D[^a]\n\n[^a]: One\n\n[^b]: Two');
  expect(pdf.text).toMatch(/^A1,2 B1,2 C1 2 D1/);
});

test.each(['\n', '\n\n'])('a line in italics is centred under its picture, after %j', async (gap) => {
  const { words } = await typeset(`![](a.png)${gap}*Caption*\n\n*Prose*`, {
    pictures: { 'a.png': picture(90, 90) },
  });
  expect((words[0].left + words[0].right) / 2).toBeCloseTo(297.6, 0);
  expect(words[1].left).toBeCloseTo(72, 0);
});

test('a heading is never the last thing on its page', async () => {
  const pdf = await typeset(
    times(60, (at) => `## Heading\n\n${'word '.repeat(5 + ((at * 13) % 50))}`).join('\n\n'),
  );
  expect(pdf.pages.length).toBeGreaterThan(5);
  for (const page of pdf.pages) expect(page).toMatch(/word \d+$/);
});

describe('a note is on the page of its mark', () => {
  const header = table(['Name', 'Text'], []);

  async function pagesOf(count: number, write: (mark: string, text: string) => string, start = '') {
    const rows = times(count, (at) => write(`mark${at}x[^${at}]`, 'text '.repeat(1 + ((at * 7) % 60))));
    const notes = times(count, (at) => `[^${at}]: note${at}x ${'more '.repeat((at * 11) % 30)}`);
    const { pages } = await typeset([start, ...rows, '', ...notes].join('\n'));
    const pagesWith = (word: string) =>
      times(count, (at) => pages.findIndex((page) => page.includes(`${word}${at}x`)));
    expect(pagesWith('mark')).not.toContain(-1);
    expect(pagesWith('note')).toEqual(pagesWith('mark'));
    return pages;
  }

  test('in a table, whose header still stands once on each page', async () => {
    const pages = await pagesOf(30, (mark, text) => `| ${mark} | ${text} |`, header);
    for (const page of pages) expect(page.split('Name Text')).toEqual(['', expect.any(String)]);
  });

  test.each([
    ['only its note', 26, 40],
    ['only the row', 27, 1],
  ])('in a first row, which takes its heading along, if a page has room for %s', async (_, lines, words) => {
    const start = `${'Line\n\n'.repeat(lines)}## Heading\n\n${header}`;
    const pages = await pagesOf(1, (mark) => `| ${mark} | ${'text '.repeat(words)} |`, start);
    expect(pages[1]).toMatch(/^Heading Name Text/);
  });

  test('in a list, whose numbers go on', async () => {
    const pages = await pagesOf(20, (mark, text) => `1. ${mark} ${text}`);
    expect(pages.join(' ').match(/\d+(?=\. mark)/g)).toEqual(times(20, (at) => String(at + 1)));
  });

  test('in a quote', () => pagesOf(30, (mark, text) => `> ${mark} ${text}\n>`));
});

describe('nothing runs off the page:', () => {
  test('a long table repeats its header, and sets the note of that header once', async () => {
    const rows = [...times(60, (at) => [`row${at}`, 'short']), ['tall', 'many '.repeat(3000)]];
    const pdf = await typeset(`${table(['Name[^1]', 'Text'], rows)}\n\n[^1]: Of the row.`);
    for (const page of pdf.pages) expect(page).toMatch(/^Name1 Text/);
    expect(pdf.text.match(/Of the row/g)).toHaveLength(1);
    expect(pdf.text.match(/many/g)).toHaveLength(3000);
    expectInsideMargins(pdf);
  });

  test('a wide table is set in parts, with its words whole', async () => {
    const cells = times(40, (at) => `value${at}x`);
    const pdf = await typeset(
      table(
        times(40, (at) => `Column${at}`),
        [cells],
      ),
    );
    expect(pdf.words.map(({ text }) => text)).toEqual(expect.arrayContaining(cells));
    expect(pdf.notes).toEqual([expect.stringContaining('A table of 40 columns is wider than the page')]);
    expectInsideMargins(pdf);
  });

  test('long words, addresses, lines of code and formulas wrap or shrink', async () => {
    const word = 'W'.repeat(300);
    const sum = times(60, () => 'x').join('+');
    const pdf = await typeset(
      [
        `# ${word}`,
        `${word} \`${word}\` https://tides.test/${word} ${'**WWWWW**WWWWW'.repeat(30)}`,
        `${FENCE}js\n"${word}"\n${FENCE}`,
        table([word, 'b'], [['c', `\`${word}\``]]),
        `$${sum}$ $\\frac{${sum}}{2}$\n\n$$${sum}$$\n\n$$\\begin{align}${sum}\\end{align}$$`,
      ].join('\n\n'),
    );
    expect(pdf.text.match(/W/g)?.length).toBeGreaterThanOrEqual(8 * 300);
    expect(pdf.text.match(/𝑥/gu)).toHaveLength(4 * 60);
    expectInsideMargins(pdf);
  });

  test('the deepest nesting keeps its words', async () => {
    const pdf = await typeset(
      [
        times(13, (at) => `${'  '.repeat(at)}- level${at} **$\\frac{a}{b}$**[^${at + 1}]`).join('\n'),
        `${'>'.repeat(30)} ${'*a **b '.repeat(7)}deep${'** c*'.repeat(7)}`,
        ...times(13, (at) => `[^${at + 1}]: > - note${at}[^${at + 2}]`),
      ].join('\n\n'),
    );
    for (const word of ['deep', ...times(13, (at) => `level${at}`), ...times(13, (at) => `note${at}`)])
      expect(pdf.text).toContain(word);
    expect(pdf.notes).toEqual([]);
    expectInsideMargins(pdf);
  });

  test('any mix of blocks keeps every word', async () => {
    const phrase = fc.tuple(fc.integer({ min: 1, max: 40 }), fc.constantFrom('', '', '^', ' $\\frac ab$'));
    const line = phrase.map(([count, end]) => times(count, () => '@').join(' ') + end);
    const leaf = fc.oneof(
      line,
      line.map((text) => `## ${text}`),
      line.map((text) => `${FENCE}\n${text.replace('^', '')}\n${FENCE}`),
      fc.array(line, { minLength: 2, maxLength: 9 }).map(([first, ...rest]) =>
        table(
          [first, 'b'],
          rest.map((text) => ['a', text]),
        ),
      ),
      fc.constant('![Tall](tall.png)'),
    );
    const block = fc
      .tuple(fc.constantFrom('', '', '> ', '- ', '1. '), leaf)
      .map(
        ([mark, text]) => mark + text.replaceAll('\n', `\n${mark === '> ' ? mark : ' '.repeat(mark.length)}`),
      );
    const keepsWords = fc.asyncProperty(fc.array(block, { minLength: 30, maxLength: 40 }), async (blocks) => {
      let [words, notes] = [0, 0];
      const body = blocks.join('\n\n').replaceAll('^', () => `[^${++notes}]`);
      const definitions = times(notes, (at) => `[^${at + 1}]: ${'@ '.repeat(1 + ((at * 37) % 90))}`);
      const markdown = [body, ...definitions].join('\n\n').replaceAll('@', () => `w${words++}x`);
      const pdf = await typeset(markdown, { pictures: { 'tall.png': picture(300, 3000) } });
      expect(new Set(pdf.text.match(/w\d+x/g)).size).toBe(words);
      expectInsideMargins(pdf);
    });
    await fc.assert(keepsWords, { seed: 1, numRuns: Number(process.env.PDF_RUNS ?? 4), endOnFailure: true });
  });
});

describe('math', () => {
  test('sets what KaTeX accepts', async () => {
    const formulas = String.raw`
      \sin x + \operatorname*{arg\,max}_x \lim_{n \to \infty} f'(x) \bmod 2 \pmod 3
      \left( \frac ab \middle| b \right. \big( \Bigr] \|y\| \left< a \right> \binom nk \sqrt[3]{x}
      \hat x \widehat{xy} \vec v \overline{a} \underline{b} \overrightarrow{AB} \utilde a \dddot a
      \overbrace{a}^{b} \underbrace{a}_b \xrightarrow[u]{o} \overset{!}{=} \not a \not\in \coloneqq
      \mathbf{a} \boldsymbol{\alpha} \mathbb{R} \mathscr L \mathfrak g \mathsf T \mathtt x \text{a \textbf{b}} {}^{14}C
      \begin{array}{|l|c:r|} \hline a & b & c \\ \hline d \end{array} \begin{cases} a & b \end{cases}
      \boxed{a} \cancel{b} \fcolorbox{red}{yellow}{c} \color{#f00}{d} \phantom{e} \sum_{\mathclap{\substack{a \\ b}}}
      \begin{CD} A @>f>> B \\ @VVgV @| \\ C @= D \end{CD}
      \def\twice#1{#1#1} \twice{x} \rule{1em}{2em} \raisebox{1em}{h} \large i \\ j \, \! \quad \pmb{k}`;
    const lines = formulas.trim().split(/\n */);
    const pdf = await typeset(lines.map((tex) => `$$${tex}$$`).join('\n\n'));
    expect(pdf.notes).toEqual([]);
    expect(pdf.text).not.toContain('\\');
  });

  test('puts the parts of a formula in their places', async () => {
    const { words } = await typeset('$$\\frac{1}{2} \\quad 3^4 \\quad 5_6$$');
    const middle = (digit: string) => {
      const { top, bottom } = words.find(({ text }) => text === digit)!;
      return (top + bottom) / 2;
    };
    expect(['1', '4', '3', '6', '2'].sort((a, b) => middle(a) - middle(b)).join('')).toBe('14362');
  });

  test('numbers equations as the screen does', async () => {
    const pdf = await typeset(
      String.raw`$$\begin{align} 7 \\ 8 \nonumber \\ 9 \tag{a} \end{align}$$` +
        String.raw`${'\n\n'}$$\begin{equation} 6 \end{equation}$$${'\n\n'}$$5 \tag{b}$$`,
    );
    expect(pdf.text).toBe('7 (1) 8 9 (a) 6 (2) 5 (b) 1');
  });

  test('shows the source of a formula that it cannot set, with a note', async () => {
    const sources = [
      '$\\nothing$',
      '$\\reflectbox{R}$',
      '$\\color{salmon}{x}$',
      `$${'\\sqrt{'.repeat(90)}x${'}'.repeat(90)}$`,
    ];
    const pdf = await typeset(sources.join('\n\n'));
    for (const source of sources) expect(pdf.text.replaceAll(' ', '')).toContain(source);
    expect(pdf.notes).toHaveLength(sources.length);
    expect(pdf.notes[0]).toContain('Undefined control sequence: \\nothing');
  });
});

describe('a drawing', () => {
  const svg = (inside: string) =>
    `<svg xmlns="http://www.w3.org/2000/svg" width="200" height="80" font-family="Arial" font-size="12">${inside}</svg>`;
  const draw = (source: string) =>
    typeset('![Chart](a.svg)', { pictures: { 'a.svg': picture(200, 80, source) } });

  test('stays a vector with its text, if it is plain', async () => {
    const pdf = await draw(svg('<rect width="9" height="9"/><text y="40">Été</text>'));
    expect([pdf.text, imagesOf(pdf)]).toEqual(['Été 1', []]);
  });

  test.each([
    svg('<text y="40">ሰላም</text>'),
    svg('<text y="40" font-family="cursive">Word</text>'),
    svg('<foreignObject width="9" height="9"/>'),
    svg('<rect width="9" height="9" style="fill: var(--bar)"/>'),
    '<svg xmlns="http://www.w3.org/2000/svg" width="0" height="0"/>',
  ])('is embedded as pixels otherwise: %s', async (source) => {
    expect(imagesOf(await draw(source))).toHaveLength(1);
  });
});

describe('fonts', () => {
  test.each([
    ['Plain → ≤ ✓', []],
    ['שלום', ['Noto Serif Hebrew']],
    ['مرحبا', ['Amiri']],
    ['नमस्ते', ['Noto Sans Devanagari']],
    ['`ไทย`', ['Noto Sans Thai']],
    ['😀 ✗', ['Noto Emoji', 'Noto Sans Symbols 2']],
    ['$\\text{汉字}$ **漢體**。', ['Noto Sans S Chinese']],
    ['日本語です。', ['Noto Sans Japanese']],
    ['한국어', ['Noto Sans Korean']],
  ])('%s fetches %j', async (text, expected) => {
    const fetched: Family[] = [];
    const pdf = await typeset(text, { fetchFamily: (family) => (fetched.push(family), readFamily(family)) });
    expect(fetched.filter(({ engine }) => engine !== 'pdf-export').map(({ name }) => name)).toEqual(expected);
    for (const character of text.match(/[^ -~]/gu)!) expect(pdf.text).toContain(character);
    const fonts = pdf.poppler('pdffonts', '-');
    expect(
      fonts.trim().split('\n').length - 2,
      'a font for each, and one for the page number',
    ).toBeGreaterThan(expected.length);
  });

  test.each([
    'ارتفعت الإيرادات في الربع الثالث لأن الشركة لا تزال تبيع',
    'ההכנסות עלו ברבעון השלישי',
    'तीसरी तिमाही में राजस्व की वृद्धि हुई',
    'รายได้เพิ่มขึ้นในไตรมาสที่สาม',
  ])('%s can be copied', async (text) => {
    const pdf = await typeset(`${text}\n\n**${text}**`);
    expect(pdf.poppler('pdftotext', '-', '-').split(text)).toHaveLength(3);
  });

  test('a right-to-left paragraph starts at the right', async () => {
    const { words } = await typeset('אחד שניים שלושה first second');
    const leftOf = (word: string) =>
      words.find(({ text }) => text === word || [...text].reverse().join('') === word)!.left;
    const order = ['first', 'second', 'שלושה', 'שניים', 'אחד'];
    expect([...order].sort((a, b) => leftOf(a) - leftOf(b))).toEqual(order);
    expect(leftOf('אחד')).toBeGreaterThan(490);
  });

  test.each([
    'ሰ',
    '# ሰ',
    '`ሰ`',
    `${FENCE}\nሰ\n${FENCE}`,
    '$ሰ$',
    '$\\bad ሰ$',
    '![ሰ](lost.png)',
    'a[^1]\n\n[^1]: ሰ',
  ])('a character without a font is named, and not set: %j', async (markdown) => {
    await expect(typeset(markdown)).rejects.toStrictEqual(
      new OnlyPrintableError('Easel has no font for ሰ (U+1230).'),
    );
  });

  test('so is a letter whose accent no font has with it, and a private character', async () => {
    await expect(typeset('ж\u0e31 \ue000')).rejects.toThrow(/ж\u0e31 \(U\+0436\), \ue000 \(U\+E000\)/);
  });

  test('a font that cannot be downloaded leads to printing too', async () => {
    const offline = (family: Family) =>
      family.engine === 'pdf-export' ? readFamily(family) : Promise.reject(new TemporaryError('Go online.'));
    const error = await typeset('汉', { fetchFamily: offline }).catch((thrown: unknown) => thrown);
    expect(error).toBeInstanceOf(OnlyPrintableError);
    expect(error).toHaveProperty('message', 'The font for 汉 (U+6C49) is not on this device. Go online.');
  });
});
