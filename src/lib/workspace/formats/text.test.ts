import { expect, test } from 'vitest';
import { decodeText } from './text';

const western = 'name;ville\nRené;Orléans\nFrançois;Besançon\nHélène;Nîmes\n';

test.each([
  ['Windows-1252', Buffer.from(western, 'latin1'), western],
  ['UTF-16', Buffer.from(`\uFEFF${western}`, 'utf16le'), western],
  ['UTF-16, big-endian', Buffer.from(`\uFEFF${western}`, 'utf16le').swap16(), western],
  ['UTF-8 with a mark', Buffer.from(`\uFEFF${western}`), western],
  [
    'GBK',
    Buffer.from(
      'd0d5c3fb2cb3c7cad00ad5c5c8fd2cb1b1bea9cad00ac0eecbc42cc9cfbaa3cad00acdf5cee52cd6d0b9fab9e3d6dd0a',
      'hex',
    ),
    '姓名,城市\n张三,北京市\n李四,上海市\n王五,中国广州\n',
  ],
])('a table saved as %s has the right characters', async (_, bytes, text) => {
  expect(await decodeText(bytes)).toBe(text);
});

test.each([20, 100])('a Shift-JIS table of %i rows of kanji alone has the right characters', async (rows) => {
  const hex =
    '8e8196bc2c8f5a8f8a0a' +
    '8e52936391be98592c938c8b9e93730a8db293a189d48e712c91e58de3957b0a'.repeat(rows / 2);
  const text = '氏名,住所\n' + '山田太郎,東京都\n佐藤花子,大阪府\n'.repeat(rows / 2);
  expect(await decodeText(Buffer.from(hex, 'hex'))).toBe(text);
});

test('a file whose first accent comes after half a megabyte has the right characters', async () => {
  const text = 'plain,words\n'.repeat(50_000) + western;
  expect((await decodeText(Buffer.from(text, 'latin1'))).endsWith(western)).toBe(true);
});
