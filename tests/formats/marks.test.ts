/** The marks of the agent's changes, and the notice of a Revert. The fixture is written once, and never again. */
import { expect, test } from 'vitest';
import * as Y from 'yjs';
import { FileTable } from '$lib/store/documents/file-table';
import { Characters } from '$lib/workspace/marks/characters';
import { MarkLog } from '$lib/workspace/marks/mark-log';
import { Canvas } from '$lib/workspace/revisions/canvas';
import { startChat } from '../support/memory-app';
import { agentEdits, openForReview } from '../support/reviewing';
import { storedDocuments } from './stored-documents';

const FOLDER = 'tests/fixtures/format-2-marks';
const TEXT = 'The cat sat on the mat.\nIt was a very long day.\nMonday came at last.\nThe end was near.\n';
const EDITED = TEXT.replace('cat', 'dog')
  .replace('very ', '')
  .replace('Monday', 'Friday')
  .replace('near', 'far');

async function makeDocuments() {
  const { server, session, say } = await startChat();
  const { workspace, conversation } = session;
  const write = (content: string) => ({
    toolCalls: [{ name: 'open_canvas', arguments: { filename: 'a.md', content } }],
  });
  server.reply(write(TEXT), write(EDITED), 'Done.', 'Fine.');
  await say('Write');
  const open = await openForReview(workspace, 'a.md');
  await open.keep(3);
  await open.revert(2);
  open.type(0, 'So. ');
  await say('Thanks');
  await workspace.write('unopened.md', TEXT, { author: 'agent' });
  await agentEdits(workspace, 'unopened.md', (text) => text.replace('cat', 'hen'));
  return {
    workspace: workspace.volume.table.doc,
    canvas: open.canvas.text.doc!,
    conversation: conversation.doc,
  };
}

test('stored marks still find their words, and a stored notice still names its Revert', async () => {
  const read = await storedDocuments(FOLDER, makeDocuments);
  const table = new FileTable(read('workspace'));
  const { byPath } = table.index.value;
  const marksIn = (file: string, canvas: Canvas) =>
    new MarkLog(table, file, canvas.id)
      .placedIn(new Characters(canvas.text))
      .map(({ from, to, was }) => [was.map(([, start, end]) => TEXT.slice(start, end)).join(''), from, to]);

  const { id } = byPath.get('a.md')!;
  expect(marksIn(id, new Canvas(table.canvases.get(id)!.revision, read('canvas')))).toEqual([
    ['cat', 8, 11],
    ['very ', 37, 37],
  ]);

  const unopened = byPath.get('unopened.md')!;
  const canvas = new Canvas(unopened.revision.id, new Y.Doc());
  canvas.seed(TEXT.replace('cat', 'hen'));
  expect(marksIn(unopened.id, canvas)).toEqual([['cat', 4, 7]]);

  const events = Object.values(read('conversation').getMap('events').toJSON()) as { reverts?: string[] }[];
  expect(events.flatMap(({ reverts = [] }) => reverts)).toEqual([
    table.marks.value.find(({ restored }) => restored)!.id,
  ]);
});
