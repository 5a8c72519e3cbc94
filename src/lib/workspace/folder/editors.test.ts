import { expect, test } from 'vitest';
import { editorUrl, locationProblem, patternProblem } from './editors';

test('a path stays a path in the address', () => {
  expect(editorUrl({ pattern: 'vscode://file{path}', location: '/home/me/my site/' }, 'a#b?.rs')).toBe(
    'vscode://file/home/me/my%20site/a%23b%3F.rs',
  );
  expect(editorUrl({ pattern: 'idea://open?file={path}', location: 'C:\\code' }, 'a&b.kt')).toBe(
    'idea://open?file=/C:/code/a%26b.kt',
  );
});

test('a pattern that would run in the page, and a relative location, are refused', () => {
  expect(patternProblem('JavaScript:alert("{path}")')).toBeDefined();
  expect(patternProblem('subl://open?url=file://{path}')).toBeUndefined();
  expect(locationProblem('~/site')).toBeDefined();
});
