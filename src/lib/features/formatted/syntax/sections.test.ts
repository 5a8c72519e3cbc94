import { TreeFragment, type Tree } from '@lezer/common';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EVERY_PART, longArticle, markdownEdits } from '../../../../../tests/support/samples/article';
import { markdown, markdownParser } from './language';
import { differingSpans } from './sections';

const { parser } = markdown;

function nodesOf(tree: Tree): string {
  const nodes: string[] = [];
  tree.iterate({ enter: ({ name, from, to }) => void nodes.push(`${name} ${from} ${to}`) });
  return nodes.join('\n');
}

test('after any edits, and parses that were cut short, the tree is that of the library parsing afresh', () => {
  const stops = fc.infiniteStream(fc.option(fc.nat(3000), { freq: 2 }));
  fc.assert(
    fc.property(markdownEdits, stops, (edits, stop) => {
      let text = EVERY_PART.repeat(3);
      let fragments = TreeFragment.addTree(parser.parse(text));
      for (const { at, remove, insert } of edits) {
        const fromA = Math.floor(at * text.length);
        const toA = Math.min(text.length, fromA + remove);
        text = text.slice(0, fromA) + insert + text.slice(toA);
        fragments = TreeFragment.applyChanges(fragments, [
          { fromA, toA, fromB: fromA, toB: fromA + insert.length },
        ]);
        const parse = parser.startParse(text, fragments);
        const end = stop.next().value as number | null;
        if (end !== null) parse.stopAt(end);
        let tree;
        while (!(tree = parse.advance()));
        fragments = TreeFragment.addTree(tree, fragments, end !== null);
        if (end === null) expect(nodesOf(tree)).toBe(nodesOf(markdownParser.parse(text)));
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});

test.each([0, 0.5, 1])('a key at %d of a 200-page document has under a page parsed again', (share) => {
  const text = longArticle(200);
  const at = Math.floor(share * text.length);
  const before = parser.parse(text);
  const change = { fromA: at, toA: at, fromB: at, toB: at + 1 };
  const after = parser.parse(
    `${text.slice(0, at)}x${text.slice(at)}`,
    TreeFragment.applyChanges(TreeFragment.addTree(before), [change]),
  );
  const [, { from, to }] = differingSpans(before, after);
  expect(to - from).toBeLessThan(text.length / 200);
});

test('a long list keeps the items that an edit leaves alone', () => {
  const text = `# Top\n\n${'- an item of some length\n\n'.repeat(1000)}\nEnd.\n`;
  const before = parser.parse(text);
  const edited = `${text.slice(0, 9000)}x${text.slice(9000)}`;
  const change = { fromA: 9000, toA: 9000, fromB: 9000, toB: 9001 };
  const after = parser.parse(edited, TreeFragment.applyChanges(TreeFragment.addTree(before), [change]));
  expect(nodesOf(after)).toBe(nodesOf(markdownParser.parse(edited)));
  for (const at of [2014, 20_014]) expect(after.resolve(at).tree).toBe(before.resolve(at).tree);
});
