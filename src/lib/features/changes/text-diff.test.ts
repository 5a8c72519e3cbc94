import { expect, test } from 'vitest';
import type { Bytes } from '$lib/base/bytes';
import { encodeText } from '$lib/base/text';
import { fromByteText } from '$lib/workspace/checkout/diff/byte-text';
import { compareLines } from './comparison';
import { piecesOf } from './pieces';
import { rowsOf, type Range } from './rows';
import { TextDiff, withoutEnd } from './text-diff';

async function diffOf(...contents: (string | Bytes)[]) {
  const [before, after] = contents.map((content) =>
    typeof content === 'string' ? encodeText(content) : content,
  );
  return TextDiff.of({ before, after }, (await compareLines(before, after))!);
}

/** The changed lines, with changed words in brackets, symbols in angles and visible blanks as dots. */
function drawn(text: TextDiff): string[] {
  return rowsOf(text.hunks, text.old.length, [], false).flatMap((row) => {
    if (row.kind === 'bar' || !row.block) return [];
    const side = row.now === undefined ? 'old' : 'now';
    const index = row[side]!;
    const pieces = piecesOf([{ text: withoutEnd(text[side][index]) }], text.wordsIn(side, index, row.block));
    const shown = pieces.map(({ text, symbol, blank, changed }) =>
      symbol ? `<${symbol}>` : blank ? '·'.repeat(text.length) : changed ? `[${text}]` : text,
    );
    const end = text.labelOfEnd(side, index, row.block);
    return shown.join('') + (end ? `<${end}>` : '');
  });
}

test.each([
  ['a word', 'total = count + 1\n', 'total = size + 1\n', ['total = [count] + 1', 'total = [size] + 1']],
  [
    'a word in a very long line',
    `${'a '.repeat(4000)}b c\n`,
    `${'a '.repeat(4000)}x c\n`,
    ['[b] c', '[x] c'].map((end) => expect.stringContaining(end)),
  ],
  ['line ends', 'a\r\n', 'a\n', ['a<CRLF>', 'a<LF>']],
  ['a line that ends unlike its neighbours', 'a\n', 'a\nb\r\n', ['b<CRLF>']],
  ['the final line end', 'a\n', 'a', ['a', 'a<No line end>']],
  ['a lone carriage return', '', 'a\rb\n', ['a<CR>b']],
  ['spaces at the end', 'a = 1\n', 'a = 1  \n', ['a = 1', 'a = 1··']],
  ['a tab for spaces', '  a\n', '\ta\n', ['··a', '·a']],
  ['a no-break space', 'a b\n', 'a\u00a0b\n', ['a·b', 'a<NBSP>b']],
  ['a byte order mark', 'a b\n', '\ufeffa b\n', [expect.anything(), expect.stringContaining('<BOM>')]],
  ['hidden characters', '', 'a\u200b\u202e\u{e0041}\u{e0042}\n', ['a<U+200B><U+202E><U+E0041><U+E0042>']],
  ['nothing in an emoji', '', '👩‍🔬 ❤️\n', ['👩‍🔬 ❤️']],
])('a diff shows %s', async (_, before, after, lines) => {
  expect(drawn(await diffOf(before, after))).toEqual(lines);
});

test('it says when only line ends or the encoding changed', async () => {
  expect((await diffOf('a\r\nb\r\n', 'a\nb\n')).remark).toBe('Only line ends changed.');
  const line = 'Le café est très agréable en été.\n';
  const recoded = await diffOf(fromByteText(line), line);
  expect([recoded.old, recoded.remark]).toEqual([[line], 'The encoding changed from windows-1252 to UTF-8.']);
});

test('revealed lines keep their numbers on both sides', async () => {
  const before = Array.from({ length: 12 }, (_, at) => `${at}\n`).join('');
  const { hunks, old } = await diffOf(before, before.replace('5\n', 'x\ny\n'));
  const layout = (revealed: Range[], sideBySide: boolean) =>
    rowsOf(hunks, old.length, revealed, sideBySide)
      .map((row) => (row.kind === 'bar' ? `[${row.hidden ?? ''}]` : `${row.old ?? ''}:${row.now ?? ''}`))
      .join(' ');
  expect(layout([], false)).toBe('[0,2] 2:2 3:3 4:4 5: :5 :6 6:7 7:8 8:9 [9,12]');
  expect(
    layout(
      [
        [1, 2],
        [11, 12],
      ],
      true,
    ),
  ).toBe('[0,1] 1:1 [] 2:2 3:3 4:4 5:5 :6 6:7 7:8 8:9 [9,11] 11:12');
});
