import { expect, test } from 'vitest';
import { widthToFit } from './fit';

test.each([
  ['a landscape page among portrait ones is not cut off', [595, 842, 595], 842],
  ['a small cover does not blow up the rest', [200, 595, 595], 595],
  ['a fold-out does not shrink the rest', [595, 2384, 595, 595], 595],
])('%s', (_, widths, expected) => expect(widthToFit(widths)).toBe(expected));
