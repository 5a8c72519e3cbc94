import { expect, test } from 'vitest';
import { openApp, openSession } from '../../../tests/support/memory-app';
import { prepareFile, toAttachments, warningsFor } from './attachments';
import { readUpload, upload } from './files/upload';

async function attach(contents: Record<string, string>, model = {}) {
  const session = await openSession(await openApp());
  const forms = [];
  for (const [name, text] of Object.entries(contents))
    forms.push(
      await prepareFile(
        session.workspace,
        await upload(session.workspace, name, new TextEncoder().encode(text)),
      ),
    );
  const info = { id: 'small', ...model };
  return { sent: await toAttachments(session, forms, info), warnings: warningsFor(forms, info) };
}

const long = 'line of text\n'.repeat(4000);
const table = `n,square\n${Array.from({ length: 100 }, (_, n) => `${n},${n * n}\n`).join('')}`;

test("a message's files share one budget", async () => {
  const { sent } = await attach({ 'a.txt': long, 'b.txt': long, 'c.txt': 'short' });
  expect(sent.map(({ text }) => text)).toEqual([
    long,
    expect.stringContaining('start of 4000 lines'),
    'short',
  ]);
  expect(sent[1].text.length).toBeLessThan(500);
});

test('a small context window shrinks the budget, and a model without tools is warned about', async () => {
  const { sent, warnings } = await attach({ 'a.txt': long }, { contextWindow: 8192, tools: false });
  expect(sent[0].text).toContain('start of 4000 lines');
  expect(warnings).toEqual(['small gets only the start of a.txt, and has no tools to read the rest.']);
  expect(sent[0].warning).toBe(warnings[0]);
});

test('a table goes as an excerpt, unless the model could not read the rest', async () => {
  expect((await attach({ 't.csv': table })).sent).toMatchObject([
    { rows: 100, text: expect.not.stringContaining('9801') },
  ]);
  expect((await attach({ 't.csv': table }, { tools: false })).sent).toMatchObject([{ text: table }]);
});

test('a file over the limit is refused before it is read', async () => {
  await expect(readUpload({ name: 'huge.bin', size: 101 * 2 ** 20 })).rejects.toThrow('limit of 100 MB');
});
