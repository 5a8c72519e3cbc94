import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { marked } from 'marked';
import { describe, expect, it } from 'vitest';
import { EventTree } from '$lib/domain/conversation/event-tree';
import { transcriptOf } from '$lib/domain/conversation/transcript';
import { Redactor } from '$lib/domain/secrets/redaction';
import { loadAgentFeatures } from '$lib/features/agent';
import { parseMarkdown } from '$lib/markdown/parse';
import { allEventRows } from './event-rows';
import { EXPORT_FORMATS } from './exporters';
import { writeTranscript } from './write-transcript';

const ROWS = allEventRows(await loadAgentFeatures());
const PICTURE = 'data:image/png;base64,AAAA';
const KEY = 'sk-0123456789abcdef';
const user = (text, more = {}) => ({ kind: 'user', text, ...more });
const reply = (text, more = {}) => ({
  kind: 'assistant',
  text,
  end: 'done',
  model: { connection: 'c', model: 'm' },
  ...more,
});

async function write(events, options = {}, title = 'Title') {
  const path = events.map((event, index) => ({
    id: `e${index}`,
    parent: null,
    time: Date.UTC(2031, 4, 15),
    ...event,
  }));
  const source = {
    id: 'abc',
    title,
    items: transcriptOf(path, new EventTree()),
    rows: ROWS,
    redactor: new Redactor([{ value: KEY }, { value: 'none' }]),
    readPicture: async (picture) =>
      picture === 'plot.png' || picture.hash === 'stored' ? PICTURE : undefined,
  };
  const file = await writeTranscript(source, {
    format: 'md',
    toolDetails: true,
    timestamps: false,
    ...options,
  });
  return { name: file.name, text: await file.text() };
}

const WORK = [
  user('Plot it', { attachments: [{ path: 'photo.png', image: { hash: 'lost' } }] }),
  { kind: 'context', note: 'for the model' },
  reply('', {
    reasoning: 'pondering',
    toolCalls: [{ id: '1', name: 'run', label: 'Running', arguments: '{"n":41}' }],
  }),
  {
    kind: 'tool-result',
    callId: '1',
    title: 'Ran plot.py',
    output: 'forty-two',
    images: [{ hash: 'stored' }],
  },
  { kind: 'from-a-newer-version' },
  reply('See ![the plot](plot.png)', { end: 'cut' }),
  { kind: 'error', message: 'The server hung up.' },
];

describe.each(EXPORT_FORMATS)('as %s', (format) => {
  it('quotes a reference with its place, and without keys', async () => {
    const attachments = [{ path: 'a.pdf', text: `Use ${KEY}`, selection: { where: 'page 2', cut: true } }];
    const { text } = await write([user('Why?', { attachments })], { format, toolDetails: false });
    expect(text).toMatch(/Selected in a.pdf, page 2 \(only its start.*Use \(key removed/s);
  });

  it('holds every message, tool call and picture, in order', async () => {
    const { name, text } = await write(WORK, { format, timestamps: true });
    expect(name).toBe(`conversation-abc.${format}`);
    expect(text).toMatch(
      /User.*2031-05-1.*Plot it.*photo.png \(image not available.*pondering.*Ran plot.py.*41.*forty-two.*the plot.*cut off.*hung up/s,
    );
    expect(text).toContain(PICTURE);
    expect(text).not.toContain('for the model');
  });

  it('leaves out details and times when asked', async () => {
    const { text } = await write(WORK, { format, toolDetails: false });
    expect(text).toContain('Ran plot.py');
    expect(text).not.toMatch(/pondering|forty-two|:41|2031/);
  });

  it('blanks out keys wherever they were quoted', async () => {
    const calls = [{ id: '1', name: 'run', label: KEY, arguments: KEY }];
    const { text } = await write(
      [user(`${KEY} or none`), reply(`\`\`\`sh\nKEY=${KEY}\n\`\`\``, { toolCalls: calls })],
      { format },
      KEY,
    );
    expect(text).not.toContain('0123456789abcdef');
    expect(text).toContain('(key removed) or none');
  });

  it('reports progress, and stops when cancelled', async () => {
    const controller = new AbortController();
    const many = Array.from({ length: 20_000 }, () => reply('Some **words**'));
    await expect(
      write(many, { format, signal: controller.signal, onProgress: () => controller.abort() }),
    ).rejects.toThrow(/abort/);
  });
});

it('keeps ordinary Markdown as it was written', async () => {
  const answer = [
    'Use **snake_case**, `a < b` and [docs](https://example.com/a). So 2 * 3 costs \\$5, and $x^2$!',
    '1. One\n2. Two',
    '| a | b |\n| --- | --: |\n| $P(A\\|B)$ | x<br>y |',
    '```python\nprint("<b>")\n```',
  ].join('\n\n');
  const { text } = await write([user('What’s سلام?'), reply(answer)]);
  expect(text).toBe(`# Title\n\n## User\n\nWhat’s سلام?\n\n## Assistant (m)\n\n${answer}\n`);
});

it.each([
  'Literal \\$x\\$, \\[a = b&#93; and \\\\(c\\\\)',
  '| a | b |\n|-|-|\n| $P(A|B)$ | $a$ |',
  'So \\begin{align}a&=b\\end{align} and $ x + 1 $\n\n$$\na\n\nb\n$$',
  'A[^1]\n\n[^1]: Note\n\n    - more',
  '菜单在 https://example.org/menu，周五更新。',
])('writes %j as Markdown that reads the same', async (answer) => {
  const { text } = await write([reply(answer)]);
  expect(parseMarkdown(text).slice(2)).toEqual(parseMarkdown(answer));
});

it('keeps the double bars of a norm in a table', async () => {
  const { text } = await write([reply('| a |\n|-|\n| $\\|x\\|$ |')]);
  expect(text).toContain('| $\\Vert x\\Vert$ |');
});

it('keeps the footnotes and headings of two messages apart', async () => {
  const replies = ['One', 'Two'].map((note) => reply(`[Go](#title)[^1]\n\n# Title\n\n[^1]: ${note}`));
  expect((await write(replies)).text).toMatch(
    /\(#title-1\)\[\^1\].*\[\^1\]: One.*\(#title-2\)\[\^2\].*\[\^2\]: Two/s,
  );

  const articles = (await write(replies, { format: 'html' })).text.split('<article').slice(1);
  const all = (text, pattern) => Array.from(text.matchAll(pattern), (match) => match[1]).sort();
  for (const article of articles)
    expect(all(article, /href="#(.*?)"/g)).toEqual(all(article, / id="(.*?)"/g));
  expect(new Set(all(articles.join(''), / id="(.*?)"/g)).size).toBe(6);
});

it('sets an Arabic list from the right', async () => {
  expect((await write([reply('- مرحبا')], { format: 'html' })).text).toContain('<ul dir="rtl">');
});

it('highlights code and typesets math', async () => {
  const { text } = await write([reply('```py\ndef f(): pass\n```\n\n$x^2$ and $\\nope{<b>}$')], {
    format: 'html',
  });
  expect(text).toContain('<span class="syntax-keyword">def</span>');
  expect(text).toContain('class="katex"');
  expect(text).toContain('\\nope{&lt;b&gt;}');
});

it('lets no message add markup, fetch an image, or hide or pose as another message', async () => {
  const pieces = fc.constantFrom(
    ...[
      '<script>',
      '<img src=x>',
      '&lt;img src=x&gt;',
      '<!--',
      '<',
      'img ',
      '"',
      '\\',
      '!',
      '`',
      '```',
      '~~~',
      '$',
      '$$',
    ],
    ...[
      '\n',
      '\n\n',
      '\r',
      ' ',
      '    ',
      '> ',
      '- ',
      '1. ',
      '## User',
      '===',
      '---',
      '*',
      '|',
      'a|b\n-|-\n',
      '[a]',
      ': ',
    ],
    ...['![a](https://example.com/a.png)', '[a](https://example.com)', '(javascript:alert(1))', '&#10;'],
    ...['[^1]', '\n[^1]: ', 'javascript:a'],
  );
  const texts = fc.array(pieces, { maxLength: 12 }).map((parts) => parts.join(''));
  await fc.assert(
    fc.asyncProperty(texts, async (said) => {
      const calls = [{ id: '1', name: said, label: said, arguments: said }];
      const events = [user(said), reply(said, { toolCalls: calls }), user('The end')];

      const viewed = marked.parse((await write(events, {}, said)).text);
      expect(viewed).not.toMatch(/<script|<img|<!--|href="javascript/);
      expect(viewed.match(/<h2>/g)).toHaveLength(3);
      expect(viewed).toMatch(/<p>The end<\/p>\n$/);

      const page = (await write(events, { format: 'html' }, said)).text;
      expect(page).not.toMatch(/<script|<img|<!--|href="javascript/);
    }),
    { seed: 3, numRuns: 300 },
  );
});

it('keeps a very long address from swallowing the start of a code span', async () => {
  const { text } = await write([reply(`ftp://example.com/${'a'.repeat(3000)}\`<img src=x>\``)]);
  expect(marked.parse(text)).not.toContain('<img');
});

it('has a row for every kind of event that the core or a feature declares', () => {
  // The kinds are only types, so they are read from the declarations that merge into `EventKinds`.
  const kinds = readdirSync('src/lib', { recursive: true })
    .filter((file) => /(?<!\.test)\.ts$/.test(file))
    .flatMap((file) => [
      ...readFileSync(`src/lib/${file}`, 'utf8').matchAll(/interface EventKinds \{([^}]*)\}/g),
    ])
    .flatMap(([, members]) => Array.from(members.matchAll(/^\s*'?([\w-]+)'?:/gm), ([, kind]) => kind));
  expect(Object.keys(ROWS).sort()).toEqual(kinds.sort());
});

it('shows tasks, goals and children', async () => {
  const child = { child: 'c', title: 'Rates' };
  const { text } = await write([
    { kind: 'task', change: { action: 'start', goal: 'Ship it', steps: ['Draft'] } },
    {
      kind: 'task',
      change: { action: 'complete', by: 'Coder', reason: 'All green', artifacts: [{ path: 'notes' }] },
    },
    { kind: 'goal', change: { action: 'start', objective: 'Pass the tests', maxRounds: 3 } },
    { kind: 'goal', change: { action: 'verdict', round: 1, score: 0.5, missing: 'One more' } },
    { kind: 'goal', change: { action: 'end', status: 'limit' } },
    { kind: 'child', change: { ...child, action: 'launch', task: 'Check rates', workspace: 'shared' } },
    { kind: 'child', change: { ...child, action: 'report', status: 'done', answer: 'They hold', files: [] } },
  ]);
  expect(text).toMatch(/Ship it.*Draft.*✅ Task completed by .?@Coder.*All green.*Artifacts: notes/s);
  expect(text).toMatch(/Pass the tests.*Score 50%.*One more.*Round limit reached/s);
  expect(text).toMatch(/“Rates” was launched.*Check rates.*“Rates” finished.*They hold/s);
});
