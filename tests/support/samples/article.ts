import fc from 'fast-check';

const FENCE = '```';

export const CHART =
  '<svg xmlns="http://www.w3.org/2000/svg" width="240" height="80"><rect x="10" y="40" width="60" height="40" fill="teal"/><rect x="90" y="10" width="60" height="70" fill="teal"/></svg>';

/** A document with every part that the formatted editor draws. Its picture is `chart.svg`. */
export const EVERY_PART = String.raw`---
title: Tides
---

# How tides work

The sea **rises** and *falls* ~~once~~ twice a day.[^moon] A gauge costs $5 or $10, and ${'`'}level()${'`'} gives $h = A \cos t$ in metres.
Read [the tables](https://tides.test/tables), [the notes][notes] or https://tides.test/a_b_c. Salt &amp; \*sand\*.

Kinds of tide
-------------

- Spring tides, which come when the sun and the moon pull along one line, and are the highest of the month
  - At new moon
    - Unseen
- Neap tides

1. Look
1. Measure

- [x] Buy a gauge
- [ ] Read it

> Time and tide wait for nobody.
>
> > Not even at night.
> - Or on Sundays

![Heights by month](chart.svg)

$$
F = G \frac{m M}{r^2}
$$

| Port | Range |
| --- | ---: |
| North | 4.2 |

${FENCE}python
def level(t):
    return 2 * cos(t)  # metres
${FENCE}

***

${FENCE}mermaid
graph LR
  Moon --> Tide
${FENCE}

المد والجزر **ظاهرة** طبيعية.

- بند أول

潮は**「月」**が起こす。<b>raw</b>

[^moon]: Mostly because of the moon.

[notes]: https://tides.test/notes
`;

const SENTENCES = [
  'The gauge at the harbour mouth has recorded the level of the sea every six minutes for many years.',
  'Its readings show a **clear rhythm**, with two high waters a day and a *slower swing* over the month.',
  'Wind and air pressure add a surge of their own, which the [printed tables](https://tides.test/tables) leave out.',
  'Pilots therefore keep a margin under the keel, and wait outside the bar when that margin is in doubt.',
];

/** A page of about 450 words. It has the word `Here` once, at the start of a paragraph. */
function articlePage(page: number): string {
  const paragraph = SENTENCES.join(' ');
  return [
    `## Station ${page}`,
    `Here ${paragraph}[^note${page}]`,
    `${paragraph} The range is $R_{${page}} = 2A$.`,
    '| Port | High | Low |\n| --- | ---: | ---: |\n| North | 4.2 | 0.6 |\n| South | 3.1 | 0.9 |\n| East | 5.0 | 0.4 |',
    paragraph,
    `$$\nh(t) = \\sum_{n=1}^{${page}} A_n \\cos(\\omega_n t)\n$$`,
    SENTENCES.map((sentence) => `- ${sentence}`).join('\n'),
    `> ${paragraph}`,
    paragraph,
    `[^note${page}]: Measured against the datum of station ${page}.\n\n`,
  ].join('\n\n');
}

export function longArticle(pages: number): string {
  return Array.from({ length: pages }, (_, page) => articlePage(page + 1)).join('');
}

/** Pieces of Markdown that open and close its parts, with odd spaces and line ends. */
export const markdownPiece = fc.constantFrom(
  ...['word ', '\n', '\n\n', '\r\n', '\r', '\t', '  ', '    ', '\u00a0', '\ufeff', 'é', '😀', 'שלום '],
  ...[
    '# ',
    '- ',
    '1) ',
    '> ',
    '- [X] ',
    '\n---\n',
    '\n===\n',
    `\n${FENCE}\n`,
    `\n${FENCE}md\n`,
    '\n$$\n',
    '$x$',
  ],
  ...[
    '**',
    '_',
    '`',
    '\\',
    '&amp;',
    '[a](b c.md)',
    '![a](a.png)',
    '![a][notes]',
    '[^moon]',
    '\n[^moon]: ',
    '<br>',
  ],
  ...['\n[notes]: a.png\n', '\n|a|b|\n|-|-|\n|1|  2|\n', '\n<div>\n'],
);

/** Each edit is `at` a share of the text's length. */
export const markdownEdits = fc.array(
  fc.record({
    at: fc.nat(1000).map((place) => place / 1000),
    remove: fc.oneof(fc.nat(2), fc.nat(400)),
    insert: fc.array(markdownPiece, { maxLength: 3 }).map((pieces) => pieces.join('')),
  }),
  { minLength: 1, maxLength: 8 },
);
