import { expect, test } from 'vitest';
import { headingOf } from './unkept-heading';

test.each([
  [500, 1, 'From stopped runs'],
  [501, null, 'From stopped runs'],
  [501, 0, 'From runs that wrote many files'],
])('%i held files of size %s are listed under "%s"', (length, size, heading) => {
  expect(headingOf({ files: Array.from({ length }, (_, at) => ({ path: `${at}`, size })) })).toBe(heading);
});
