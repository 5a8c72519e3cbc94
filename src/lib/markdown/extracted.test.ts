import { expect, test } from 'vitest';
import { parseExtracted, parseMarkdown } from './parse';

const text = (text) => ({ kind: 'text', text });
const inlines = (source) => parseExtracted(source)[0].children;

test('the tags that readers write are marks in a document, and stay as typed in a reply', () => {
  const source = '10<sup>6</sup> <u>**H<sub>2</sub>**</u>';
  expect(inlines(source)).toMatchObject([
    text('10'),
    { kind: 'sup', children: [text('6')] },
    text(' '),
    { kind: 'u', children: [{ kind: 'strong', children: [text('H'), { kind: 'sub' }] }] },
  ]);
  expect(parseMarkdown('10<sup>6</sup>')[0].children).toEqual([text('10<sup>6</sup>')]);
});

test.each([
  '2*3*4',
  '2**3**4',
  '__init__',
  String.raw`\\server\*.txt`,
  'a &amp; b',
  'a <b>b</b>',
  'a <sup>b',
  'a</u>',
])("a document's own %s stays as it is", (source) => expect(inlines(source)).toEqual([text(source)]));

test('an escaped tag, or one that crosses another mark, is text', () => {
  expect(inlines(String.raw`a \<sup>b\</sup>`)).toEqual([text('a <sup>b</sup>')]);
  expect(inlines('**a <u>b** c</u>')).toEqual([
    { kind: 'strong', children: [text('a <u>b')] },
    text(' c</u>'),
  ]);
});
