/** A stored workspace with comments, and the conversation that wrote some. Its fixture is written once, and never again. */
import { expect, test } from 'vitest';
import { CanvasAnchors } from '$lib/features/comments/anchoring/canvas-anchors';
import { Comments } from '$lib/features/comments/comments';
import { commentsToldIn } from '$lib/features/comments/events';
import { addThread } from '$lib/features/comments/threads';
import { Conversation } from '$lib/store/documents/conversation';
import { Canvas } from '$lib/workspace/revisions/canvas';
import { startChat } from '../support/memory-app';
import { storedDocuments } from './stored-documents';

const FOLDER = 'tests/fixtures/format-2-comments';
const TEXT = 'Sow peas in March.\n\nPick peas in June.\n';
const comment = (quote: string, text: string) => ({
  toolCalls: [{ name: 'add_comment', arguments: { path: 'beds.md', quote, text } }],
});

async function makeDocuments() {
  const { app, server, session, say } = await startChat();
  const { workspace, conversation } = session;
  await session.newCanvas('beds.md', TEXT);
  const { id } = session.canvas;
  await addThread(
    workspace,
    id,
    { from: 0, to: 3, resolved: true },
    { text: 'Plant?', author: 'Editor', time: 1 },
  );
  await addThread(workspace, id, { from: 25, to: 29 }, { text: 'Which kind?' });
  server.reply(comment('March', 'Shelved.'), 'Done.');
  await say('Look');
  server.reply(
    { toolCalls: [{ name: 'edit_canvas', arguments: { old_text: 'Pick', new_text: 'Pick the' } }] },
    comment('peas', 'Snow peas.'),
    'Done.',
  );
  await app.runs.request(session, {
    kind: 'resume',
    after: conversation.path.value.find(({ kind }) => kind === 'user').id,
  });
  const canvas = (await workspace.openCanvas(id)).value.text.doc;
  return { conversation: conversation.doc, workspace: workspace.volume.table.doc, canvas };
}

test('its threads still have their messages, and are found in the text', async () => {
  const read = await storedDocuments(FOLDER, makeDocuments);
  const comments = Comments.in(read('workspace'));
  const [resolved, open] = comments.threads.value;
  expect(comments.threads.value).toHaveLength(2);
  expect(comments.withShelved.value).toHaveLength(3);
  expect(resolved).toMatchObject({ quote: 'Sow', resolved: true, messages: [{ author: 'Editor', time: 1 }] });
  expect(open.messages).toMatchObject([{ text: 'Which kind?' }, { text: 'Snow peas.', author: 'Agent' }]);

  // It is found by its positions in its own canvas, and by its anchor alone in any other.
  const [volume, canvas] = open.places[0].canvas.split('/');
  for (const id of [canvas, 'other'])
    expect(new CanvasAnchors(volume, new Canvas(id, read('canvas'))).find(open.places)).toEqual({
      from: 29,
      to: 33,
    });

  const path = Conversation.of(read('conversation')).path.value;
  expect(Object.keys(commentsToldIn(path)[0].quotes)).toEqual([open.id]);
  expect(path.findLast(({ kind }) => kind === 'tool-result').comment).toEqual({
    file: open.file,
    thread: open.id,
  });
});
