import { describe, expect, it } from 'vitest';
import { listCodeBlocks, parseMarkdown } from './parse';
import { directionOf } from './words';

const text = (text) => ({ kind: 'text', text });
const math = (tex, display = false) => ({ kind: 'math', tex, display });
const strong = (words) => ({ kind: 'strong', children: [text(words)] });
const paragraph = (...children) => ({ kind: 'paragraph', children });
const inlines = (source) => parseMarkdown(source)[0].children;
const cells = (row) => parseMarkdown(`| a | b |\n|---|---|\n${row}`)[0].rows[0];
const fence = (language, code, marker = '```') => `${marker}${language}\n${code}\n${marker}`;

describe('math', () => {
  it('leaves prices alone', () => {
    expect(inlines('Pay **$1.50** each, earn $1.50.')).toEqual([
      text('Pay '),
      strong('$1.50'),
      text(' each, earn $1.50.'),
    ]);
  });

  it.each([
    ...['From $5 to $10.', '$5-$10', '5$ or 6$', '$ 5 and $ 6', '5 $ - 10 $', '$ 5 + $ 6'],
    ...['Use $HOME/$USER', '$bar/$baz', '$a=$b+1', '$dir$name', '$a=$(date)', '$user:$pass@host', '$x,$y'],
  ])('reads %s as text', (source) => {
    expect(inlines(source)).toEqual([text(source)]);
  });

  it.each([
    ['$x+y$', math('x+y')],
    ['\\(x^2\\)', math('x^2')],
    ['$ \\alpha $', math('\\alpha')],
    ['$a_1 * b_2 * c$', math('a_1 * b_2 * c')],
    ['$ x + 1 $', math('x + 1')],
    ['$ n $', math('n')],
    ['\\[x < y\\]', math('x < y', true)],
    ['\\begin{pmatrix}a\\\\b\\end{pmatrix}', math('\\begin{pmatrix}a\\\\b\\end{pmatrix}', true)],
    ['$$x$$', math('x', true)],
    ['\\[x = [1]\\]', math('x = [1]', true)],
  ])('reads %s within a line', (source, formula) => {
    expect(inlines(`So ${source} holds`)).toEqual([text('So '), formula, text(' holds')]);
  });

  it('reads displayed formulas whose lines look like Markdown', () => {
    expect(parseMarkdown('\\[\nE=mc^2\n\\]')).toEqual([math('E=mc^2', true)]);
    expect(parseMarkdown('So:\n$$\na \\\\[2pt]\n=\n- b\n$$\nDone')).toEqual([
      paragraph(text('So:')),
      math('a \\\\[2pt]\n=\n- b', true),
      paragraph(text('Done')),
    ]);
  });

  it.each(['$n$th', '$O(n)$time', '$\\sim$5', '$\\mu$m', '$_2$O'])('reads the formula in %s', (source) => {
    expect(inlines(source).map(({ kind }) => kind)).toEqual(['math', 'text']);
  });

  it('reads an environment without dollars, also in a list', () => {
    const tex = '\\begin{aligned}\na &= b \\\\\n\n- c &= d\n\\end{aligned}';
    expect(parseMarkdown(`So\n${tex}\nDone`)[1]).toEqual(math(tex, true));
    expect(parseMarkdown(`- ${tex.replaceAll('\n', '\n  ')}`)[0].items[0].blocks).toEqual([math(tex, true)]);
  });

  it('reads a displayed formula across blank lines, but not across prose', () => {
    expect(parseMarkdown('$$\n\na = b\n\n+ c\n\n$$')).toEqual([math('a = b\n\n+ c', true)]);
    expect(parseMarkdown('$$\n\nThat was a slip.\n\n$$\nx\n$$').slice(1)).toEqual([
      paragraph(text('That was a slip.')),
      math('x', true),
    ]);
  });

  it('keeps a star in a formula from closing emphasis', () => {
    expect(inlines('*see $a*b$ here*')).toEqual([
      { kind: 'em', children: [text('see '), math('a*b'), text(' here')] },
    ]);
  });

  it('lets neither escaped brackets nor a stray opener become math', () => {
    expect(
      inlines('See \\[1\\]')
        .map((node) => node.text)
        .join(''),
    ).toBe('See [1]');
    expect(parseMarkdown('$$ is the process id\n\nSo is $$').map((block) => block.kind)).toEqual([
      'paragraph',
      'paragraph',
    ]);
  });
});

describe('code', () => {
  it.each(['foo = "\\(bar\\)"', "awk '{print $1}'", '#include <unistd.h>', '\ta &amp; b\n\n'])(
    'keeps %j unchanged',
    (code) => {
      expect(listCodeBlocks(fence('c', code))).toEqual([
        { kind: 'code', language: 'c', code, fence: 'closed' },
      ]);
    },
  );

  it.each(['```', '````'])('keeps a fence inside a %s Markdown block', (marker) => {
    const inner = `# Title\n\n${fence('python', 'print(1)')}\n\nMore`;
    expect(parseMarkdown(`${fence('markdown', inner, marker)}\n\nAfter`)).toEqual([
      { kind: 'code', language: 'markdown', code: inner, fence: 'closed' },
      paragraph(text('After')),
    ]);
  });

  it('lists fenced blocks wherever they are, and no indented ones', () => {
    const source =
      '    indented\r\n\r\n1. Run\r\n   ```sh title="a"\r\n   ls\r\n   ```\r\n\r\n> ~~~\r\n> quoted\r\n> ~~~\r\n\r\n```py\r\ncut';
    expect(listCodeBlocks(source).map(({ language, code, fence }) => [language, code, fence])).toEqual([
      ['sh', 'ls', 'closed'],
      ['', 'quoted', 'closed'],
      ['py', 'cut', 'open'],
    ]);
  });
});

describe('tables', () => {
  it('reads one that follows a list item without a blank line', () => {
    const blocks = parseMarkdown('1. **Prices**\n| a | b |\n|---|---|\n| 1 | 2 |');
    expect(blocks).toMatchObject([{ kind: 'list' }, { kind: 'table', rows: [[[text('1')], [text('2')]]] }]);
  });

  it('reads one whose ruler begins like a list item', () => {
    expect(parseMarkdown('a | b\n- | -\n1 | 2')).toMatchObject([{ kind: 'table' }]);
  });

  it('breaks a cell at <br>', () => {
    expect(cells('| a<br>b | c |')[0]).toEqual([text('a'), { kind: 'break' }, text('b')]);
  });

  it('keeps pipes inside formulas and code in one cell', () => {
    expect(cells('| $P(A|B)$ | `a || b` |')).toEqual([[math('P(A|B)')], [{ kind: 'code', text: 'a || b' }]]);
  });

  it.each([
    ['\\|x\\|_2', '\\|x\\|_2'],
    ['||x||', '||x||'],
    ['D_{KL}(P \\| Q)', 'D_{KL}(P \\| Q)'],
    ['P(A\\|B)', 'P(A|B)'],
  ])('reads the bars of %s', (written, tex) => {
    expect(cells(`| $${written}$ | \`a \\| b\` |`)).toEqual([[math(tex)], [{ kind: 'code', text: 'a | b' }]]);
  });

  it('does not join two cells that each hold a dollar', () => {
    expect(cells('|$5|6$|')).toEqual([[text('$5')], [text('6$')]]);
  });
});

describe('text', () => {
  it('makes bold beside Chinese punctuation', () => {
    expect(inlines('含**「重点」**内容')).toEqual([text('含'), strong('「重点」'), text('内容')]);
    expect(inlines('**注意：**内容')).toEqual([strong('注意：'), text('内容')]);
  });

  it('shows HTML as source', () => {
    const table = '<table>\n  <tr><td>1</td></tr>\n</table>';
    expect(parseMarkdown(table)).toEqual([{ kind: 'source', text: table }]);
    expect(inlines('a <img src=x onerror=y>')).toEqual([text('a <img src=x onerror=y>')]);
  });

  it.each(['10~20 or 30~40', 'Match [^a-z] or [^1]', 'Install react@18.2.0'])('keeps %s', (source) => {
    expect(inlines(source)).toEqual([text(source)]);
  });

  it('decodes entities', () => {
    expect(inlines('&lt;a&gt; &copy; &#65; &#60; &nothing; R&D')).toEqual([text('<a> © A < &nothing; R&D')]);
  });

  it('reads task lists', () => {
    expect(parseMarkdown('- [x] a\n- [ ] b\n- c')[0].items).toEqual([
      { checked: true, blocks: [paragraph(text('a'))] },
      { checked: false, blocks: [paragraph(text('b'))] },
      { blocks: [paragraph(text('c'))] },
    ]);
  });

  it.each([100, 20_000])('keeps the words under %i quotes', (depth) => {
    expect(JSON.stringify(parseMarkdown(`${'>'.repeat(depth)} deep`))).toContain('deep');
  });
});

describe('links within a text', () => {
  it('numbers footnotes, and keeps the blocks of each', () => {
    const note = (number) => ({ kind: 'footnote-link', number });
    expect(parseMarkdown('A[^Why] b[^1]\n[^why]: So\n\n    More\n[^1]: One\n\nEnd')).toEqual([
      paragraph(text('A'), note(2), text(' b'), note(1)),
      { kind: 'footnote', number: 2, blocks: [paragraph(text('So')), paragraph(text('More'))] },
      { kind: 'footnote', number: 1, blocks: [paragraph(text('One'))] },
      paragraph(text('End')),
    ]);
  });

  it.each([
    ['end', 0],
    ['end-1', 2],
    ['2-q--a', 1],
    ['2-Q-A', 1],
    ['%E7%BB%93%E8%AE%BA', 3],
    ['nowhere', undefined],
  ])('finds the heading of #%s', (fragment, heading) => {
    const [link] = inlines(`[Go](#${fragment})\n# End\n> ## 2. **Q** & A\n# End\n# 结论`);
    expect(link).toEqual(
      heading === undefined ? text('Go') : { kind: 'heading-link', heading, children: [text('Go')] },
    );
  });
});

it.each([
  ['- مرحبا\n- بالعالم', 'rtl'],
  ['1. **Python** هي لغة برمجة', 'rtl'],
  ['> `print(a, b, c)` שלום', 'rtl'],
  ['| الاسم | العمر |\n|-|-|\n| علي | 3 |', 'rtl'],
  ['مرحبا means hello', 'ltr'],
  ['42', undefined],
])('finds the direction of %j', (source, direction) => {
  expect(directionOf(parseMarkdown(source)[0])).toBe(direction);
});

describe('addresses', () => {
  it.each([
    ['菜单在 ', 'https://example.org/menu', '，周五更新。'],
    ['见', 'https://example.org/menu', '周五更新'],
    ['（', 'https://zh.example.org/wiki/C语言', '）'],
    ['See ', 'https://en.example.org/wiki/Michelson–Morley_experiment', '—it is short'],
    ['见 ', 'https://example.org/?q=北京', '。'],
    ['راجع ', 'https://example.org/a', '، ثم'],
    ['See (', 'https://example.org/_a_/b_(c)?d=1&copy=2', '), then'],
    ['“', 'www.example.org/a', '”—or not'],
    ['Ask ', 'ann@example.org', '.'],
  ])('ends a bare address in %s%s%s', (before, address, after) => {
    expect(inlines(before + address + after)).toMatchObject([
      text(before),
      { kind: 'link', children: [text(address)] },
      text(after),
    ]);
  });

  it.each(['[a](javascript:alert(1))', '[a](data:text/html,x)', '[a](//example.com)', '![a](file:///x.png)'])(
    'shows %s as text',
    (source) => {
      expect(inlines(source)).toEqual([text(source)]);
    },
  );

  it('keeps an address whole across an escaped underscore', () => {
    expect(inlines('https://example.org/a\\_b')).toMatchObject([{ url: 'https://example.org/a_b' }]);
  });

  it('turns a remote image into a link', () => {
    expect(inlines('![cat](https://example.com/c.png)')).toMatchObject([
      { kind: 'link', url: 'https://example.com/c.png', children: [text('cat')] },
    ]);
  });

  it.each([
    ['report.pdf#page=12', 'report.pdf', 12],
    ['report.pdf#zoom=50&page=3', 'report.pdf', 3],
    ['report.pdf#page=0', 'report.pdf', undefined],
    ['annual report (1).pdf#page=2', 'annual report (1).pdf', 2],
    ['<annual report.pdf#page=2>', 'annual report.pdf', 2],
    ['r%C3%A9sum%C3%A9%20%231.pdf#page=2', 'résumé #1.pdf', 2],
    ['out.xlsx "The totals in out.xlsx"', 'out.xlsx', undefined],
    ['sandbox:/mnt/data/my out.xlsx', '/my out.xlsx', undefined],
    ['sandbox:/workspace/a/out.xlsx', '/a/out.xlsx', undefined],
    ['sandbox:out.xlsx', '/out.xlsx', undefined],
    ['/workspace/out.xlsx', '/out.xlsx', undefined],
    ['file:///workspace/out.xlsx', '/out.xlsx', undefined],
    ['workspace/out.xlsx', 'workspace/out.xlsx', undefined],
  ])('reads %s as a file', (address, path, page) => {
    expect(inlines(`[a](${address})![b](${address})`)).toEqual([
      { kind: 'file-link', path, page, children: [text('a')] },
      { kind: 'file-image', path, alt: 'b' },
    ]);
  });

  it.each(['[1](see the note)', '[a](about 2.5)', '[a](sandbox:)', '[a](file:///etc/hosts)'])(
    'keeps %s as typed',
    (source) => expect(inlines(source)).toEqual([text(source)]),
  );

  it('resolves relative addresses to files', () => {
    expect(inlines('[a](./my%20notes.md#top)![b](100%.png)')).toEqual([
      { kind: 'file-link', path: 'my notes.md', children: [text('a')] },
      { kind: 'file-image', path: '100%.png', alt: 'b' },
    ]);
  });
});
