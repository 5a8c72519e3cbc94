/** The manual goes stale without a sign when a file is moved or a heading is renamed. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const PAGES = [
  ...readdirSync('.'),
  ...readdirSync('docs', { recursive: true, encoding: 'utf8' }).map((path) => join('docs', path)),
  'src/lib/ui/kit/README.md',
].filter((path) => path.endsWith('.md'));

const proseOf = (page: string) => readFileSync(page, 'utf8').replace(/^\s*```[^]*?^\s*```/gm, '');

function anchorsOf(page: string) {
  return [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title!
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

test('every link between pages leads to a file and a heading that exist', () => {
  const broken = PAGES.flatMap((page) =>
    [
      ...proseOf(page)
        .replace(/`[^`\n]*`/g, '')
        .matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g),
    ].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)) ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test('every source path that a page for developers names exists', () => {
  const roots = [...readdirSync('src/lib'), 'src', 'tests', 'scripts', 'bin'].join('|');
  const missing = PAGES.filter((page) => /development|architecture|CONTRIBUTING/.test(page)).flatMap((page) =>
    [...proseOf(page).matchAll(new RegExp(`\`((?:${roots})/[\\w./-]*)\``, 'g'))]
      .map(([, path]) => path!)
      // The example feature exists only while it is tested.
      .filter((path) => !path.includes('reading-time') && !existsSync(path) && !existsSync(`src/lib/${path}`))
      .map((path) => `${page}: ${path}`),
  );
  expect(missing).toEqual([]);
});
