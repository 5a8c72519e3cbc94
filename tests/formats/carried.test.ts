/** A task that an Edit kept open, and a request that was too large for a plan. The fixture is written once, and never again. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import * as Y from 'yjs';
import { withCarriedTasks } from '$lib/features/tasks/carried-tasks';
import { Conversation } from '$lib/store/documents/conversation';

const FOLDER = 'tests/fixtures/format-2-carried';
const FIXTURE = `${FOLDER}/conversation.base64`;

beforeAll(() => {
  if (!process.env.WRITE_FORMAT_FIXTURES || existsSync(FIXTURE)) return;
  const conversation = Conversation.of(new Y.Doc());
  conversation.append(null, { kind: 'user', text: 'Helo' }, 'first');
  conversation.append('first', {
    kind: 'task',
    change: { task: 't', action: 'start', goal: 'Sow', steps: [] },
  });
  conversation.append(null, { kind: 'user', text: 'Hello' }, 'edited');
  conversation.append('edited', { kind: 'context', note: '', task: 't' }, 'carried');
  conversation.append('carried', { kind: 'error', cause: 'too-large', message: 'Limit 8000' });
  mkdirSync(FOLDER);
  writeFileSync(FIXTURE, `${Buffer.from(Y.encodeStateAsUpdate(conversation.doc)).toString('base64')}\n`);
});

test('a stored conversation still has the task that an Edit kept open, and the cause of its failure', () => {
  const doc = new Y.Doc();
  Y.applyUpdate(doc, Buffer.from(readFileSync(FIXTURE, 'utf8'), 'base64'));
  const { path, tree } = Conversation.of(doc);
  expect(withCarriedTasks(path.value, tree)).toMatchObject([
    { text: 'Hello' },
    { change: { action: 'start', goal: 'Sow' } },
    { kind: 'context' },
    { cause: 'too-large' },
  ]);
});
