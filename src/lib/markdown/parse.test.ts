import { describe, expect, it } from 'vitest';
import { listCodeBlocks, parseMarkdown } from './parse';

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

  it.each(['From $5 to $10.', '$5-$10', '5$ or 6$', 'Use $HOME/$USER', '$ 5 and $ 6'])(
    'reads %s as text',
    (source) => {
      expect(inlines(source)).toEqual([text(source)]);
    },
  );

  it.each([
    ['$x+y$', math('x+y')],
    ['\\(x^2\\)', math('x^2')],
    ['$ \\alpha $', math('\\alpha')],
    ['$a_1 * b_2 * c$', math('a_1 * b_2 * c')],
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
  it('breaks a cell at <br>', () => {
    expect(cells('| a<br>b | c |')[0]).toEqual([text('a'), { kind: 'break' }, text('b')]);
  });

  it('keeps pipes inside formulas and code in one cell', () => {
    expect(cells('| $P(A|B)$ | `a || b` |')).toEqual([[math('P(A|B)')], [{ kind: 'code', text: 'a || b' }]]);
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
    expect(inlines('a <img src=x onerror=y>')).toEqual([text('a '), text('<img src=x onerror=y>')]);
  });

  it.each(['10~20 or 30~40', '[^1]: Note'])('keeps %s', (source) => {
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

describe('addresses', () => {
  it.each(['[a](javascript:alert(1))', '[a](data:text/html,x)', '[a](//example.com)', '![a](file:///x.png)'])(
    'shows %s as text',
    (source) => {
      expect(inlines(source)).toEqual([text(source)]);
    },
  );

  it('turns a remote image into a link', () => {
    expect(inlines('![cat](https://example.com/c.png)')).toMatchObject([
      { kind: 'link', url: 'https://example.com/c.png', children: [text('cat')] },
    ]);
  });

  it('resolves relative addresses to files', () => {
    expect(inlines('[a](./my%20notes.md#top)![b](100%.png)')).toEqual([
      { kind: 'file-link', path: 'my notes.md', children: [text('a')] },
      { kind: 'file-image', path: '100%.png', alt: 'b' },
    ]);
  });
});
