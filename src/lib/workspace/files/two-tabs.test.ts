import { expect, test, vi } from 'vitest';
import { openApp, openSession } from '../../../../tests/support/memory-app';

/** Two tabs on one file that neither has opened in a canvas. */
async function twoTabs() {
  const app = await openApp();
  const session = await openSession(app);
  const here = session.workspace;
  const { id } = (await here.write('a.txt', 'first\n', { author: 'agent' })).change;
  await app.store.saved();
  const other = await openApp(app.store.db.name);
  const there = (await openSession(other, session.id)).workspace;

  const exchange = async () => {
    await Promise.all([app.store.saved(), other.store.saved()]);
    await Promise.all([app.store.refresh(), other.store.refresh()]);
  };
  const texts = async () => {
    await exchange();
    await Promise.all([here.checkpoint(), there.checkpoint()]);
    return Promise.all([here.readText(id), there.readText(id)]);
  };
  /** The next write here waits for the job, and hears of its result, between its start and its revision. */
  const duringWrite = (job: () => Promise<unknown>) => {
    const { blobs } = app.store;
    vi.spyOn(blobs, 'text').mockImplementationOnce(async (hash) => {
      await job();
      await exchange();
      return blobs.text(hash);
    });
  };
  return { id, here, there, exchange, texts, duringWrite };
}

test('a write survives another tab first opening the file at that moment', async () => {
  const { id, here, there, texts } = await twoTabs();
  await Promise.all([there.openCanvas(id), here.write('a.txt', 'second\n', { author: 'script' })]);
  expect(await texts()).toEqual(['second\n', 'second\n']);
});

test('a write survives hearing of the file’s first canvas halfway through', async () => {
  const { id, here, there, texts, duringWrite } = await twoTabs();
  duringWrite(() => there.openCanvas(id));
  await here.write('a.txt', 'second\n', { author: 'script' });
  expect(await texts()).toEqual(['second\n', 'second\n']);
});

test('a write to a canvas that another tab replaces halfway through is offered as a proposal', async () => {
  const { id, here, there, exchange, texts, duringWrite } = await twoTabs();
  const base = here.get(id)!.revision.hash;
  await here.openCanvas(id);
  await exchange();
  duringWrite(async () => {
    await there.write('a.txt', new Uint8Array([0, 255]), { author: 'script' });
    await there.write('a.txt', 'third\n', { author: 'script' });
    await there.openCanvas(id);
  });
  const { change } = await here.write('a.txt', 'second\n', { author: 'agent', base });
  expect(await texts()).toEqual(['third\n', 'third\n']);
  expect(here.proposals(id).map(({ hash }) => hash)).toEqual([change.hash]);
  expect(here.revisions(id).filter(({ hash }) => hash === base)).toHaveLength(1);
});
