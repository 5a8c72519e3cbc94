import { describe, expect, test, vi } from 'vitest';
import { branch } from '$lib/agent/branch';
import { eraseFiles, prune } from '$lib/workspace/files/prune';
import { finishReview, startReview } from '$lib/workspace/files/review';
import { restoreRevision } from '$lib/workspace/files/revisions';
import { untrustedTextIds } from '$lib/workspace/files/untrusted-text';
import type { Workspace } from '$lib/workspace/files/workspace';
import { Merge } from '$lib/workspace/merging/merge';
import { saveChanges } from '$lib/workspace/scripts/save';
import { openApp, openSession, startChat } from '../../../../tests/support/memory-app';
import { pair, settle } from '../../../../tests/support/replicas';
import { agentEdits, openForReview } from '../../../../tests/support/reviewing';
import { startedWorkers } from '../../../../tests/support/workers';

const TEXT =
  'The cat sat on the old mat all day.\n\nIt rained on Monday and nobody came.\n\nThe end is near.\n';
const twoEdits = (text: string) => text.replace('cat', 'dog').replace('Monday', 'Friday');

async function edited(edit = twoEdits, text = TEXT, path = 'a.md') {
  const app = await openApp();
  const session = await openSession(app);
  const { workspace } = session;
  await workspace.write(path, text, { author: 'user' });
  const open = await openForReview(workspace, path);
  const change = await agentEdits(workspace, path, edit);
  const at = (words: string) => open.canvas.text.toJSON().indexOf(words);
  return { app, session, workspace, open, change, at };
}

describe('what is marked', () => {
  test('a new file and a filled empty one are not', async () => {
    const { workspace, open } = await edited(() => TEXT, '');
    await workspace.write('b.md', TEXT, { author: 'agent' });
    expect(await open.marks()).toEqual([]);
    expect(await (await openForReview(workspace, 'b.md')).marks()).toEqual([]);
  });

  test('the agent’s scripts are, and the user’s are not', async () => {
    const { workspace, open } = await edited((text) => text);
    const run = async (from: string, to: string, marked: boolean) => {
      const { id, path, revision } = workspace.get(open.id)!;
      const changed = new Map([[path, new TextEncoder().encode(open.canvas.content.replace(from, to))]]);
      await saveChanges(
        { workspace, originals: [{ id, path, hash: revision.hash }], changed, refused: [] },
        marked,
      );
    };
    await run('cat', 'dog', true);
    await run('Monday', 'Friday', false);
    expect(await open.marks()).toEqual(['cat → dog']);
    await run('dog', 'fox', false);
    expect(await open.marks()).toEqual([]);
  });

  test('a later turn revises a change, and ends it by going back', async () => {
    const { workspace, open } = await edited();
    await agentEdits(workspace, 'a.md', (text) => text.replace('dog', 'red fox').replace('Friday', 'Monday'));
    expect(await open.marks()).toEqual(['cat → red fox']);
  });

  test('a removal and a later change beside it are one', async () => {
    const { workspace, open } = await edited((text) =>
      text.replace('It rained on Monday and nobody came.\n\n', ''),
    );
    await agentEdits(workspace, 'a.md', (text) => text.replace('The end', 'My end'));
    expect(await open.marks()).toEqual(['It rained on Monday and nobody came.\n\nThe → My']);
  });

  test('a large rewrite is compared in a worker, and reverted whole', async () => {
    const text = Array.from(
      { length: 120 },
      (_, at) => `Paragraph ${at} has a plain word in its long middle.\n\n`,
    );
    const { open } = await edited((old) => old.replaceAll('plain', 'fancy'), text.join(''));
    expect(await open.marks()).toEqual(text.map(() => 'plain → fancy'));
    expect(startedWorkers).toContain('word-diff.worker.ts');
    await open.review.revert();
    expect(open.canvas.content).toBe(text.join(''));
  });

  test('line ends that the agent changed go back with the last change', async () => {
    const crlf = TEXT.replaceAll('\n', '\r\n');
    const { open } = await edited(() => twoEdits(TEXT), crlf);
    expect(await open.marks()).toEqual(['cat → dog', 'Monday → Friday']);
    await open.review.revert();
    expect(open.canvas.content).toBe(crlf);
  });

  test('line ends that were changed earlier stay', async () => {
    const { workspace, open } = await edited((text) => text, TEXT.replaceAll('\n', '\r\n'));
    await workspace.write('a.md', TEXT, { author: 'folder' });
    await agentEdits(workspace, 'a.md', twoEdits);
    await open.review.revert();
    expect(open.canvas.content).toBe(TEXT);
  });

  test.each(['a.md', 'a.py'])('an edit that turns mixed line ends into CRLF is, in %s', async (path) => {
    const mixed = `${TEXT}One more\nand the last\n`.replace(/(?<=[^\n])\n/g, '\r\n');
    const toCrlf = (text: string) => text.replace(/\r?\n/g, '\r\n');
    const { workspace, open } = await edited((text) => text.replace('near', 'far'), mixed, path);
    await agentEdits(workspace, path, (text) => toCrlf(twoEdits(text).replace('One more\r\n', '')));
    expect(await open.marks()).toEqual(['cat → dog', 'Monday → Friday', 'near → far', 'One more\n → ']);
    await open.review.revert();
    expect(open.canvas.content).toBe(toCrlf(mixed));
  });

  test('an old text that cannot be fetched costs no mark', async () => {
    const { app, workspace, open } = await edited();
    const { blobs } = app.store;
    const [read, first] = [blobs.text.bind(blobs), workspace.revisions(open.id)[0].hash];
    const offline = vi
      .spyOn(blobs, 'text')
      .mockImplementation((hash) => (hash === first ? Promise.reject(new Error('Offline')) : read(hash)));
    await agentEdits(workspace, 'a.md', (text) => text.replace('dog', 'fox'));
    offline.mockRestore();
    expect(await open.marks()).toEqual(['cat → fox', 'Monday → Friday']);
  });

  test('an old text that cannot be fetched leaves the other marks, and Revert says so', async () => {
    const { app, workspace, open } = await edited((text) => text.replace('cat', 'dog'));
    await agentEdits(workspace, 'a.md', (text) => text.replace('Monday', 'Friday'));
    const { blobs } = app.store;
    const [read, first] = [blobs.text.bind(blobs), workspace.revisions(open.id)[0].hash];
    const offline = vi
      .spyOn(blobs, 'text')
      .mockImplementation((hash) => (hash === first ? Promise.reject(new Error('Offline.')) : read(hash)));
    expect(await open.marks()).toEqual(['Monday → Friday']);
    await expect(open.review.revert()).rejects.toThrow('One change could not be reverted. Offline.');
    expect(open.canvas.content).toBe(TEXT.replace('cat', 'dog'));
    await open.review.keep();
    offline.mockRestore();
    expect(await open.marks()).toEqual(['cat → dog']);
  });

  test('the two marks of an emphasis are one change', async () => {
    const { open } = await edited((text) => text.replace('sat on the old mat', '**$&**'));
    expect(await open.marks()).toEqual(['sat on the old mat → **sat on the old mat**']);
  });

  test('marks that were kept or replaced are not stored on', async () => {
    const { workspace, open } = await edited();
    const stored = () => workspace.volume.table.marks.value.flatMap(({ marks = [] }) => marks);
    await open.keep(1);
    for (const word of ['fox', 'hen', 'owl'])
      await agentEdits(workspace, 'a.md', (text) => text.replace(/\w+ sat/, `${word} sat`));
    expect(stored()).toHaveLength(1);
    await open.review.keep();
    expect(stored()).toEqual([]);
  });
});

describe('typing', () => {
  test('inside a change goes with it, and stays in a revision', async () => {
    const { app, workspace, open, at } = await edited();
    open.type(at('iday'), 'XY');
    await open.revert(1);
    expect(open.canvas.content).toBe(TEXT.replace('cat', 'dog'));
    expect(await app.store.blobs.text(workspace.get(open.id)!.revision.hash)).toContain('FrXYiday');
  });

  test('just before a large edit is made is kept', async () => {
    const text = 'A paragraph has a plain word in its long middle.\n\n'.repeat(120);
    const { workspace, open } = await edited((old) => old, text);
    const planned = vi.spyOn(Merge.prototype, 'editsFor').mockImplementationOnce(function (
      this: Merge,
      shown,
    ) {
      planned.mockRestore();
      queueMicrotask(() => open.type(0, 'Mine. '));
      return this.editsFor(shown);
    });
    await agentEdits(workspace, 'a.md', (old) => old.replaceAll('plain', 'fancy'));
    expect(open.canvas.content).toBe(`Mine. ${text.replaceAll('plain', 'fancy')}`);
    await open.review.revert();
    expect(open.canvas.content).toBe(`Mine. ${text}`);
  });

  test('over what precedes a removal leaves its mark', async () => {
    const { open, at } = await edited((text) => text.replace('old ', ''));
    open.type(at('the mat'), '', 'the '.length);
    await open.review.revert();
    expect(open.canvas.content).toBe(TEXT.replace('the old', 'old'));
  });

  test('over the first letter of a change is outside it', async () => {
    const { open, at } = await edited();
    open.type(at('dog'), 'D', 1);
    expect(await open.marks()).toEqual(['cat → og', 'Monday → Friday']);
  });

  test('over all of a change ends it, until that is undone', async () => {
    const { workspace, open } = await edited((text) => twoEdits(text).replace('old ', ''));
    const marks = await open.marks();
    open.type(0, 'Mine.', open.canvas.text.length);
    expect(await open.marks()).toEqual([]);
    open.history.undo();
    await open.close();
    expect(await (await openForReview(workspace, 'a.md')).marks()).toEqual(marks);
  });
});

test('Undo and Redo of a Revert bring the mark back and take it away', async () => {
  const { workspace, open } = await edited();
  const trust = untrustedTextIds(workspace, open.id);
  await open.review.revert();
  expect(untrustedTextIds(workspace, open.id)).not.toEqual(trust);
  for (let round = 0; round < 2; round++) {
    open.history.undo();
    expect(await open.marks()).toEqual(['cat → dog', 'Monday → Friday']);
    open.history.redo();
    expect([open.canvas.content, await open.marks()]).toEqual([TEXT, []]);
  }
});

describe('Undo of a Keep', () => {
  test('takes its turn among Reverts and typing, and can be redone', async () => {
    const { open, at } = await edited();
    const state = async () => [open.canvas.content, await open.marks()];
    const states = [await state()];
    for (const step of [
      () => open.revert(0),
      () => open.keep(0),
      () => Promise.resolve(open.type(at('Friday'), 'Sunday', 6)),
    ]) {
      await step();
      states.push(await state());
    }
    for (let round = 0; round < 2; round++) {
      for (const expected of states.slice(0, -1).reverse()) {
        open.history.undo();
        expect(await state()).toEqual(expected);
      }
      for (const expected of states.slice(1)) {
        open.history.redo();
        expect(await state()).toEqual(expected);
      }
    }
  });

  test('leaves out a change that the agent has edited since', async () => {
    const { workspace, open } = await edited((text) => twoEdits(text).replace('dog', 'big dog'));
    await open.review.keep();
    await agentEdits(workspace, 'a.md', (text) => text.replace('dog', 'fox'));
    open.history.undo();
    expect(await open.marks()).toEqual(['dog → fox', 'Monday → Friday']);
  });
});

describe('other writes', () => {
  test('the chat’s Undo ends the marks of its edit alone', async () => {
    const { workspace, open, change, at } = await edited();
    const later = await agentEdits(workspace, 'a.md', (text) =>
      text.replace('near', 'far').replace('dog', 'fox'),
    );
    open.type(at('It rained'), 'Well. ');
    await workspace.undo([later]);
    expect(await open.marks()).toEqual(['cat → dog', 'Monday → Friday']);
    await workspace.undo([change]);
    expect(await open.marks()).toEqual([]);
  });

  test('Undo of moved paragraphs leaves no mark', async () => {
    const { workspace, open, change } = await edited((text) =>
      text.trim().split('\n\n').reverse().join('\n\n'),
    );
    await workspace.undo([change]);
    expect([open.canvas.content, await open.marks()]).toEqual([TEXT, []]);
  });

  test('Restore ends every mark', async () => {
    const { workspace, open } = await edited();
    await agentEdits(workspace, 'a.md', (text) => text.replace('near', 'far'));
    await restoreRevision(workspace, workspace.get(open.id)!, workspace.revisions(open.id)[1]);
    expect(await open.marks()).toEqual([]);
  });

  test('what clashed is not marked, before or after the user accepts it', async () => {
    const { workspace, open, at } = await edited((text) => text);
    const base = workspace.get(open.id)!.revision.hash;
    open.type(at('cat'), 'hen', 3);
    await workspace.write('a.md', twoEdits(TEXT), { author: 'agent', base });
    expect(await open.marks()).toEqual(['Monday → Friday']);
    const review = await startReview(workspace, workspace.proposals(open.id)[0]);
    await finishReview(workspace, review, review.proposed);
    expect([open.canvas.content, await open.marks()]).toEqual([twoEdits(TEXT), ['Monday → Friday']]);
  });

  test('marks follow a rename and an undeletion, but not a replaced canvas', async () => {
    const { workspace, open } = await edited();
    workspace.rename(open.id, 'b.md');
    workspace.delete(open.id);
    workspace.undelete(open.id);
    expect(await open.marks()).toHaveLength(2);
    await workspace.write('b.md', new Uint8Array([0, 255]), { author: 'agent' });
    await workspace.write('b.md', twoEdits(TEXT), { author: 'agent' });
    expect(await (await openForReview(workspace, 'b.md')).marks()).toEqual([]);
  });

  test('marks hold no text, and go with a pruning or an erasure', async () => {
    const { workspace, open } = await edited();
    const { marks } = workspace.volume.table;
    expect(JSON.stringify(marks.value)).not.toMatch(/Monday|Friday/);
    await prune(workspace, open.id);
    expect([marks.value, await open.marks()]).toEqual([[], []]);
    await agentEdits(workspace, 'a.md', (text) => text.replace('near', 'far'));
    expect(await open.marks()).toEqual(['near → far']);
    workspace.delete(open.id);
    await eraseFiles(workspace.volume, [open.id]);
    expect(marks.value).toEqual([]);
  });
});

describe('two at once', () => {
  test('a second press reverts nothing more', async () => {
    const { open } = await edited();
    const [{ id }] = await open.review.changes();
    await Promise.all([open.review.revert([id]), open.review.revert([id])]);
    expect(open.canvas.content).toBe(TEXT.replace('Monday', 'Friday'));
  });

  test('two devices that revert one change get its old text once, even with the file closed', async () => {
    const { desk, phone } = await pair();
    await desk.in('c', async ({ conversation, workspace }) => {
      conversation.begin();
      await workspace.write('a.md', TEXT, { author: 'user' });
      await agentEdits(workspace, 'a.md', (text) => twoEdits(text).replace('near', 'far'));
    });
    await settle(desk, phone);
    for (const device of [desk, phone])
      await device.in('c', async ({ workspace }) => {
        const open = await openForReview(workspace, 'a.md');
        await (device === desk ? open.keep(2) : open.type(0, 'Hi. '));
        await open.revert(0);
        await open.close();
      });
    await settle(desk, phone);
    for (const device of [desk, phone])
      await device.in('c', async ({ workspace }) => {
        const text = await workspace.readText(workspace.find('a.md')!.id);
        expect(text).toBe(`Hi. ${TEXT.replace('Monday', 'Friday').replace('near', 'far')}`);
        expect(await (await openForReview(workspace, 'a.md')).marks()).toEqual(['Monday → Friday']);
      });
  });

  const replacing = (old: string, now: string) => (workspace: Workspace) =>
    agentEdits(workspace, 'a.md', (text) => text.replace(old, now));
  const choosing = (verdict: 'keep' | 'revert') => async (workspace: Workspace) => {
    const open = await openForReview(workspace, 'a.md');
    await open[verdict](0);
    await open.close();
  };

  test('a change that is kept here and reverted elsewhere ends up reverted on both', async () => {
    const { desk, phone } = await pair();
    await desk.in('c', async ({ conversation, workspace }) => {
      conversation.begin();
      await workspace.write('a.md', TEXT, { author: 'user' });
      await agentEdits(workspace, 'a.md', (text) => twoEdits(text).replace('near', 'far'));
    });
    await settle(desk, phone);
    for (const device of [desk, phone])
      await device.in('c', async ({ workspace }) => {
        await choosing('revert')(workspace);
        await choosing(device === desk ? 'keep' : 'revert')(workspace);
      });
    await settle(desk, phone);
    for (const device of [desk, phone])
      await device.in('c', async ({ workspace }) => {
        const open = await openForReview(workspace, 'a.md');
        expect([open.canvas.content, await open.marks()]).toEqual([
          TEXT.replace('near', 'far'),
          ['near → far'],
        ]);
      });
  });

  test.each([
    ['kept', choosing('keep'), 'fox'],
    ['reverted', choosing('revert'), 'catfox|foxcat'],
    ['revised', replacing('dog', 'hen'), 'henfox|foxhen'],
  ])('a change that is revised here and %s elsewhere is marked as one', async (_, elsewhere, merged) => {
    const { desk, phone } = await pair();
    await desk.in('c', async ({ conversation, workspace }) => {
      conversation.begin();
      await workspace.write('a.md', TEXT, { author: 'user' });
      await (await openForReview(workspace, 'a.md')).close();
      await replacing('cat', 'dog')(workspace);
    });
    await settle(desk, phone);
    await desk.in('c', ({ workspace }) => replacing('dog', 'fox')(workspace));
    await phone.in('c', async ({ workspace }) => void (await elsewhere(workspace)));
    await settle(desk, phone);
    await desk.in('c', async ({ workspace }) => {
      const open = await openForReview(workspace, 'a.md');
      expect(await open.marks()).toEqual([expect.stringMatching(`^cat → (${merged})$`)]);
      await open.review.revert();
      expect([open.canvas.content, await open.marks()]).toEqual([TEXT, []]);
    });
  });
});

describe('the agent', () => {
  async function chatWithEdits() {
    const chat = await startChat();
    const edits = [
      { old_text: 'cat', new_text: 'dog' },
      { old_text: 'and nobody came', new_text: 'and came' },
    ];
    chat.server.reply(
      { toolCalls: [{ name: 'open_canvas', arguments: { filename: 'a.md', content: TEXT } }] },
      'Done.',
    );
    await chat.say('Write');
    chat.server.reply({ toolCalls: [{ name: 'edit_canvas', arguments: { edits } }] }, 'Done.');
    await chat.say('Edit');
    const notes = async () => {
      chat.server.reply('Fine.');
      await chat.say('Go on');
      return JSON.stringify(chat.server.requests.at(-1)).match(/The user reverted.*?asks\./g) ?? [];
    };
    return { ...chat, notes, open: await openForReview(chat.session.workspace, 'a.md') };
  }

  test('is told once what was reverted', async () => {
    const { open, notes } = await chatWithEdits();
    await open.review.revert();
    const told = await notes();
    expect(told.map((note) => JSON.parse(`"${note}"`) as string)).toEqual([
      'The user reverted 2 of your changes to a.md: where you wrote "dog", where you removed "nobody".\nDo not redo what was reverted unless the user asks.',
    ]);
    expect(await notes()).toEqual(told);
  });

  test('is not told of Keep, or of a Revert that was undone', async () => {
    const { open, notes } = await chatWithEdits();
    await open.keep(0);
    await open.revert(0);
    open.history.undo();
    expect(await notes()).toEqual([]);
  });

  test('is not told of a change that it made in another version of the conversation', async () => {
    const { session, open, notes } = await chatWithEdits();
    await open.review.revert();
    const { conversation } = session;
    const edit = conversation.path.value.findLast(({ kind }) => kind === 'user')!;
    const sibling = conversation.append(edit.parent, { kind: 'user', text: 'Something else' });
    conversation.meta.update({ head: sibling.id });
    expect(await notes()).toEqual([]);
  });

  test('leaves no marks in a branch', async () => {
    const { app, session } = await chatWithEdits();
    const copy = await openSession(
      app,
      await branch(app, session, session.conversation.path.value.at(-1)!.id),
    );
    expect(await (await openForReview(copy.workspace, 'a.md')).marks()).toEqual([]);
  });
});
