import { expect, test, vi } from 'vitest';
import { parseCommand } from '$lib/ui/composer/slash-commands';

vi.mock('$app/navigation', () => ({}));
vi.mock('$lib/ui/usage/compact', () => ({ requestCompaction: vi.fn() }));

test.each([
  ['/goal @Coder Mend it', '@Coder Mend it'],
  ['@Coder @Writer /goal Mend it\n--max 2', '@Coder @Writer Mend it\n--max 2'],
  ['@Coder /goal', ''],
])('%j sets a goal', (text, argument) => {
  expect(parseCommand(text)).toMatchObject({ command: { name: 'goal' }, argument });
});

test.each(['@Coder /goals', '@Coder what does /goal do?', '@Coder /new'])('%j is a message', (text) => {
  expect(parseCommand(text)).toBeUndefined();
});
