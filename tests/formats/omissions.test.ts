/** The events that say what a model is not sent, as format 2 first stored them. The fixture is written once, and never again. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import * as Y from 'yjs';
import { historyForModel } from '$lib/agent/prompt/model-history';
import type { NewEvent } from '$lib/domain/conversation/events';
import { Conversation } from '$lib/store/documents/conversation';

const FOLDER = 'tests/fixtures/format-2-omissions';
const FIXTURE = `${FOLDER}/conversation.base64`;
const model = { connection: 'c', model: 'small' };

beforeAll(() => {
  if (!process.env.WRITE_FORMAT_FIXTURES || existsSync(FIXTURE)) return;
  const omission = { kind: 'omission', model, message: 'Why' } as const;
  const events: Record<string, NewEvent> = {
    long: { kind: 'user', text: 'A long message' },
    tooLong: { kind: 'error', cause: 'too-long', message: 'Too long' },
    filed: { ...omission, cause: 'too-long', filed: { event: 'long', path: 'message.txt' } },
    shortened: { ...omission, cause: 'window' },
    refused: { kind: 'assistant', model, end: 'done', text: 'Refused words' },
    rejected: { kind: 'error', cause: 'rejected', message: 'Rejected' },
    tooMuch: { ...omission, cause: 'rejected', withheld: ['long'] },
    undo: { kind: 'summary-undone', summary: 'tooMuch' },
    leftOut: { ...omission, cause: 'rejected', plain: ['long'], withheld: ['refused'] },
  };
  const conversation = Conversation.of(new Y.Doc());
  let parent: string | null = null;
  for (const [id, draft] of Object.entries(events)) parent = conversation.append(parent, draft, id).id;
  mkdirSync(FOLDER);
  writeFileSync(FIXTURE, `${Buffer.from(Y.encodeStateAsUpdate(conversation.doc)).toString('base64')}\n`);
});

test('a stored conversation still says what one model is not sent', () => {
  const doc = new Y.Doc();
  Y.applyUpdate(doc, Buffer.from(readFileSync(FIXTURE, 'utf8'), 'base64'));
  const path = Conversation.of(doc).path.value;
  const { events, plain } = historyForModel(path, model);
  expect(events[0]).toMatchObject({ text: expect.stringMatching(/A long message.*message\.txt/s) });
  expect(JSON.stringify(events)).not.toContain('Refused words');
  expect([...plain]).toEqual(['long']);
  expect(historyForModel(path, { ...model, model: 'large' }).events).toEqual(path);
});
