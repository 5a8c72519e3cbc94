import { expect, test } from 'vitest';
import { parseMarkdown } from '$lib/markdown/parse';
import { richText } from './rich-text';
import { standingAlone } from './standing-alone';

const copy = (part: string, whole = part) => richText(parseMarkdown(standingAlone(part, whole)));

test('a part of a text is copied with its own footnotes and addresses', () => {
  const part = 'See [this][site][^a].';
  const html = copy(
    part,
    `${part} More[^b]\n\n[^a]: First\n  and more\n[^b]: Second\n\n[Site]: https://a.test/`,
  );
  expect(html).toContain(
    '<a href="https://a.test/">this</a><sup>[1]</sup>.</p><div>[1] First<br>and more</div>',
  );
  expect(html).not.toContain('Second');
});

test('HTML in the text stays text, and front matter is left out', () => {
  const html = copy('---\ndraft: yes\n---\nA <img src=x onerror=a()> ![<b>](b.png) `<i>`');
  expect(html).not.toMatch(/<img|<b>|<i>|draft/);
  expect(html).toContain('&lt;img src=x');
});
