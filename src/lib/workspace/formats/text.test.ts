import { expect, test } from 'vitest';
import { decodeText } from './text';

const western = 'name;ville\nRené;Orléans\nFrançois;Besançon\nHélène;Nîmes\n';

test.each([
  ['Windows-1252', Buffer.from(western, 'latin1'), western],
  ['UTF-16', Buffer.from(`\uFEFF${western}`, 'utf16le'), western],
  ['UTF-8 with a mark', Buffer.from(`\uFEFF${western}`), western],
  [
    'GBK',
    Buffer.from(
      'd0d5c3fb2cb3c7cad00ad5c5c8fd2cb1b1bea9cad00ac0eecbc42cc9cfbaa3cad00acdf5cee52cd6d0b9fab9e3d6dd0a',
      'hex',
    ),
    '姓名,城市\n张三,北京市\n李四,上海市\n王五,中国广州\n',
  ],
])('a table saved as %s has the right characters', (_, bytes, text) => {
  expect(decodeText(bytes)).toBe(text);
});
