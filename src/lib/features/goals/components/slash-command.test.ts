import { expect, test } from 'vitest';
import { parseCommand } from '$lib/ui/composer/slash-commands';
import { GOAL_COMMAND } from './slash-command';

test.each([
  ['/goal @Coder Mend it', '@Coder Mend it'],
  ['@Coder @Writer /goal Mend it\n--max 2', '@Coder @Writer Mend it\n--max 2'],
  ['@Coder /goal', ''],
])('%j sets a goal', (text, argument) => {
  expect(parseCommand(text, [GOAL_COMMAND])).toMatchObject({ command: { name: 'goal' }, argument });
});

test.each(['@Coder /goals', '@Coder what does /goal do?', '@Coder /new'])('%j is a message', (text) => {
  expect(parseCommand(text, [GOAL_COMMAND])).toBeUndefined();
});
