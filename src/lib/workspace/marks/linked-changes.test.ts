import { expect, test } from 'vitest';
import { edited } from '../merging/edits';
import { changesBetween } from '../merging/word-diff';
import { joinLinked } from './linked-changes';

const LINE =
  'Fishers watch the old tables with great care before they sail. Nobody leaves on a falling tide.\n';
const wrapped = (open: string, close: string) =>
  LINE.replace(/the old.*care/, (words) => open + words + close);
const table = (...rows: string[]) => rows.map((row) => `| ${row.replaceAll(',', ' | ')} |\n`).join('');
const TABLE = table('Port,Height', '---,--:', 'Whitby,5.6', 'Hull,7.5');
const BODY = 'rows = load(path)\ntotal = add_up(rows)\n\nprint(total)\n';
const indented = (code: string) => code.replace(/^(?=.)/gm, '    ');

/** The number of changes, there and back. */
function counts(before: string, after: string, prose: boolean): number[] {
  return [
    [before, after],
    [after, before],
  ].map(([from, to]) => {
    const changes = joinLinked(from, to, changesBetween(from, to, prose), prose);
    expect(edited(from, changes)).toBe(to);
    return changes.length;
  });
}

test.each([
  ['bold', LINE, wrapped('**', '**'), 1],
  ['italics', LINE, wrapped('_', '_'), 1],
  ['italics made bold', wrapped('*', '*'), wrapped('**', '**'), 1],
  ['code', LINE, wrapped('`', '`'), 1],
  ['quotation marks', LINE, wrapped('“', '”'), 1],
  ['a tag', LINE, wrapped('<u>', '</u>'), 1],
  ['a link', LINE, wrapped('[', '](https://a.example)'), 1],
  ['bold that is extended', wrapped('**', '**'), wrapped('**', '').replace('sail', 'sail**'), 1],
  ['bold, and a word after it', LINE, wrapped('**', '**').replace('falling', 'rising'), 2],
  ['two bold words', LINE, LINE.replace('watch', '**watch**').replace('falling', '**falling**'), 2],
  ['two prices', LINE, LINE.replace('watch', '$5').replace('falling', '$6'), 2],
  ['two names', LINE, LINE.replace('watch', 'a_b').replace('falling', 'c_d'), 2],
  ['two bullets', '* one\n* two\n', '* new\n* one\n* two\n* last\n', 2],
  ['stray brackets in two paragraphs', `${LINE}\n${LINE}`, `${wrapped('(', '')}\n${wrapped('', ')')}`, 2],
  ['a column', TABLE, table('Port,Sea,Height', '---,---,--:', 'Whitby,big,5.6', 'Hull,huge,7.5'), 1],
  [
    'a padded column',
    TABLE,
    table('Port  ,Height,A', '------,-----:,-', 'Whitby,   5.6,b', 'Hull  ,   7.5,c'),
    1,
  ],
  ['swapped columns', table('A,B', '-,-', 'one,1', 'two,2'), table('B,A', '-,-', '1,one', '2,two'), 1],
  [
    'a heading and two cells',
    TABLE,
    TABLE.replace('Port', 'Town').replace('5.6', '5.9').replace('7.5', '7'),
    3,
  ],
  [
    'a formula made a diagram',
    'A\n\n$$\nh = a\n$$\n\nB\n',
    'A\n\n```mermaid\ngraph TD\n  a --> b\n```\n\nB\n',
    1,
  ],
  ['a fence around paragraphs', `${LINE}\n${BODY}`, `\`\`\`\n${LINE}\n${BODY}\`\`\`\n`, 1],
  ['another language', '```js\nrun();\nlet a = 1;\n```\n', '```ts\nrun();\nlet a: N = 1;\n```\n', 1],
  ['two lines in a fence', '```js\nf(1);\ng();\nh(2);\n```\n', '```js\nf(3);\ng();\nh(4);\n```\n', 2],
])('prose: %s', (_, before, after, count) => {
  expect(counts(before, after, true)).toEqual([count, count]);
});

test.each([
  ['try and except', BODY, `try:\n${indented(BODY)}except OSError:\n    pass\n`, 1],
  ['an indented block', `if a:\n    b()\n${BODY}`, `if a:\n    b()\n${indented(BODY)}`, 1],
  ['braces without indentation', BODY, `if (ready) {\n${BODY}}\n`, 1],
  ['a comment around lines', BODY, `/*\n${BODY}*/\n`, 1],
  ['an element around lines', BODY, `<main>\n${BODY}</main>\n`, 1],
  ['a block, and a line further on', `${BODY}f()\ng(1)\n`, `if a:\n${indented(BODY)}f()\ng(2)\n`, 2],
  ['two lines', BODY, BODY.replace('path', 'file').replace('add_up', 'sum'), 2],
])('code: %s', (_, before, after, count) => {
  expect(counts(before, after, false)).toEqual([count, count]);
});
