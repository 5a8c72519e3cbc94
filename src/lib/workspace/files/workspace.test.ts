import { describe, expect, test } from 'vitest';
import { openApp, openSession } from '../../../../tests/support/memory-app';

async function withFile(content: string) {
  const app = await openApp();
  const session = await openSession(app);
  const { workspace } = session;
  const { id, hash } = (await workspace.write('a.txt', content, { author: 'agent' })).change;
  const { text } = (await workspace.openCanvas(id)).value;
  const rewrite = (next: string) => workspace.write('a.txt', next, { author: 'agent', base: hash! });
  return { app, session, workspace, id, text, rewrite };
}

describe('writing', () => {
  test('keeps what was typed meanwhile, as a revision of its own', async () => {
    const { workspace, id, text, rewrite } = await withFile('one\ntwo\nthree\n');
    text.insert(3, '!');
    const { change, conflict } = await rewrite('one\nTWO\nthree\n');

    expect(text.toJSON()).toBe('one!\nTWO\nthree\n');
    expect({ conflict, ...change }).toMatchObject({ conflict: false, revision: 3, added: 1, removed: 1 });
    expect(workspace.revisions(id).map(({ author }) => author)).toEqual(['agent', 'user', 'agent']);
  });

  test('on the same line, the typed text stays and the other is offered', async () => {
    const { app, workspace, id, text, rewrite } = await withFile('x = 10\n\ny = 1\n');
    text.delete(4, 2);
    text.insert(4, '25');
    expect((await rewrite('x = 60\n\ny = 2\n')).conflict).toBe(true);
    expect(text.toJSON()).toBe('x = 25\n\ny = 2\n');
    expect(await app.store.blobs.text(workspace.proposals(id)[0].hash)).toBe('x = 60\n\ny = 2\n');
  });

  test.each(['a\r\nb\r\n', '\ufeffa\nb', 'a\r\nb\nc\r', ''])(
    'a canvas gives back %j exactly',
    async (content) => {
      const { workspace, id } = await withFile(content);
      await workspace.volume.checkpoint([id]);
      expect(await workspace.readText(id)).toBe(content);
      expect(workspace.revisions(id)).toHaveLength(1);
    },
  );

  test('undo takes back one change and keeps later ones', async () => {
    const { workspace, text, rewrite } = await withFile('one\ntwo\nthree\n');
    const { change } = await rewrite('ONE\ntwo\nthree\n');
    text.insert(text.length, 'four\n');
    await workspace.undo([change]);
    expect(text.toJSON()).toBe('one\ntwo\nthree\nfour\n');
  });

  test('two tabs that open a canvas at once share one text', async () => {
    const app = await openApp();
    const first = await openSession(app);
    await first.newCanvas('a.txt', 'start\n');
    await app.store.saved();
    const other = await openApp(app.store.db.name);
    const second = await openSession(other, first.id);
    const { id } = first.canvas!;
    const [one, two] = await Promise.all([first.workspace.openCanvas(id), second.workspace.openCanvas(id)]);
    one.value.text.insert(0, 'A');
    two.value.text.insert(6, 'B');
    await Promise.all([app.store.saved(), other.store.saved()]);
    await app.store.refresh();
    expect(one.value.content).toBe('Astart\nB');
  });
});

describe('paths', () => {
  test.each(['../x', '/etc/passwd', 'a/../../x', 'C:\\x', '', 'folder/', 'a\0b', 'a.txt/inner'])(
    '%j is refused',
    async (path) => {
      const { workspace } = await withFile('');
      await expect(workspace.write(path, 'x', { author: 'agent' })).rejects.toThrow();
      expect(workspace.files.value).toHaveLength(1);
    },
  );

  test('a file that comes back takes a free name', async () => {
    const { workspace, id } = await withFile('old');
    workspace.delete(id);
    await workspace.write('./a.txt', 'new', { author: 'user' });
    workspace.undelete(id);
    expect(workspace.files.value.map(({ path }) => path)).toEqual(['a-2.txt', 'a.txt']);
    expect(() => workspace.rename(id, 'a.txt')).toThrow('already a file');
  });
});
