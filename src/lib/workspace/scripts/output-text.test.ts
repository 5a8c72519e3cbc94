import { expect, test } from 'vitest';
import { findSourceLocations } from './output-text';

const ERRORS = {
  python: '  File "src/app", line 12, in main',
  bash: 'src/app: line 12: x: command not found',
};

test.each(Object.entries(ERRORS))('an error from %s leads to its file and line', (_, error) => {
  expect(findSourceLocations(`Starting\n${error}`)).toMatchObject([{ path: 'src/app', line: 12 }]);
});
