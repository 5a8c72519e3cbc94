import { expect, test } from 'vitest';
import { branch } from '$lib/agent/branch';
import { requestForEdit } from '$lib/agent/resend';
import { MAX_SELECTION_LENGTH } from '$lib/domain/file-places';
import { openSession, startChat } from '../../../tests/support/memory-app';
import { readableZip } from '../../../tests/support/readable';
import { lastText } from '../../../tests/support/servers/model-server';
import { backupOf } from '../../../tests/support/stored-data';
import { referenceTo } from './references';

const KEY = 'sk-Qx7Lm2Vb9Tz4Kd8Rw1Yh6Nc3';

async function chatAbout(selection, model?) {
  const chat = await startChat({ key: KEY });
  const { app, server, session } = chat;
  await session.workspace.write('report.pdf', new Uint8Array([0]), { author: 'user' });
  const reference = referenceTo(session.workspace.find('report.pdf'), selection, model);
  server.reply('One', 'Two', 'Three');
  await app.runs.request(session, { kind: 'message', message: { text: 'Why?', attachments: [reference] } });
  return { ...chat, reference, sent: () => lastText(server.requests.at(-1)) };
}

test('the model gets the text with its file and place, also after Edit and in a branch', async () => {
  const { app, session, sent } = await chatAbout({ where: 'page 12', page: 12, text: 'a </selection> b' });
  const tag = '<selection-2 path="report.pdf" place="page 12">\na </selection> b\n</selection-2>';
  expect(sent()).toContain(`${tag}\n\nWhy?`);

  const asked = () => session.conversation.path.value.find(({ kind }) => kind === 'user');
  await app.runs.request(session, await requestForEdit(app, session, asked(), 'How?'));
  expect(sent()).toContain(`${tag}\n\nHow?`);

  const branched = await openSession(app, await branch(app, session, asked().id));
  await app.runs.request(branched, { kind: 'resume' });
  expect(sent()).toContain(`${tag}\n\nHow?`);
});

test('a page without text is named, and other blank selections are not sent', async () => {
  const { sent, session } = await chatAbout({ where: 'page 3', page: 3, text: ' ' });
  expect(sent()).toContain('place="page 3">\n[The user means this place. It has no text.]');
  expect(referenceTo(session.workspace.find('report.pdf'), { where: 'B2', text: '\t\n' })).toBeUndefined();
});

test.each([
  [undefined, MAX_SELECTION_LENGTH],
  [{ contextWindow: 4000 }, 4000],
])('a long selection is cut to suit the model %o, which is told so', async (model, limit) => {
  const { reference, sent } = await chatAbout({ where: '', text: '😀 x '.repeat(9000) }, model);
  expect(reference.text.length).toBeLessThanOrEqual(limit);
  expect(reference.text.length).toBeGreaterThan(limit - 5);
  expect(sent()).toContain('[The selection goes on. This is only its start.]');
});

test('a backup holds no part of a selected key, even where the cut falls inside it', async () => {
  const text = `Use ${KEY} `.padEnd(MAX_SELECTION_LENGTH - 20, ' ') + KEY;
  const { app } = await chatAbout({ where: `under “${KEY}”`, text });
  const backup = await readableZip(await backupOf(app));
  expect(backup).toContain('Use (key removed)');
  expect(backup).not.toContain(KEY.slice(0, 12));
});
