import { expect, onTestFinished, test, vi } from 'vitest';
import { decodeText } from './encoding';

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

const PRICES = 'Item,Price\r\nTea,£12.50\r\nCake,£3.20\r\n';
const POLISH = {
  bytes: Buffer.from('Miasto;Osoba\n\xa3\xf3d\x9f;Pawe\xb3 Wi\x9cniewski\n', 'latin1'),
  text: 'Miasto;Osoba\nŁódź;Paweł Wiśniewski\n',
};

function liveIn(timeZone: string, languages: string[]) {
  vi.stubEnv('TZ', timeZone);
  vi.stubGlobal('navigator', { languages });
  onTestFinished(() => void vi.unstubAllEnvs().unstubAllGlobals());
}

test.each([
  ['Europe/London', ['en-GB', 'en']],
  ['Europe/London', ['en-US', 'fr']],
  ['UTC', ['en-GB']],
])('in %s with the languages %j, Western signs are read as such', async (timeZone, languages) => {
  liveIn(timeZone, languages);
  for (const text of [PRICES, 'Price (£)\n12\n', 'a,±5\n', 'a,¥90\n', 'a,21°\n', 'a,1½\n', 'Café\n'])
    expect(await decodeText(Buffer.from(text, 'latin1'))).toBe(text);
  expect(await decodeText(Buffer.from('Tea,\x8012\n', 'latin1'))).toBe('Tea,€12\n');
  expect(await decodeText(Buffer.from(POLISH.text))).toBe(POLISH.text);
});

test.each([
  ['Europe/Warsaw', ['en-GB']],
  ['Europe/London', ['en-GB', 'pl']],
  ['Europe/Berlin', ['en-US']],
])('in %s with the languages %j, a Polish table has the right characters', async (timeZone, languages) => {
  liveIn(timeZone, languages);
  expect(await decodeText(POLISH.bytes)).toBe(POLISH.text);
});
