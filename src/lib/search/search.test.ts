import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import type { App } from '$lib/app';
import { deleteConversations } from '$lib/store/conversations/delete';
import { openApp, openSession } from '../../../tests/support/memory-app';
import { fileOf, noise, pair, settle, write } from '../../../tests/support/replicas';
import { Engine } from './engine';
import { matchSpans } from './fold';
import { IndexDatabase } from './index-database';
import { literalPattern, parseQuery } from './query';
import { bestFirst, Ranking } from './ranking';
import { Search } from './search';
import { buildSegment } from './segment';
import type { Hit } from './shortlist';
import { snippetOf } from './snippet';

const show = ({ snippet }: Pick<Hit, 'snippet'>) =>
  snippet.map(({ text, marked }) => (marked ? `[${text}]` : text)).join('');

function searchIn(app: App, running: string[] = []) {
  const search = new Search(
    app.store,
    () => running,
    (name) => new Engine(name),
  );
  async function find(text: string, docs?: string[]) {
    await app.store.saved();
    await search.update();
    expect(search.state.value).toEqual({ left: 0 });
    const all = await app.store.db.docs.toCollection().primaryKeys();
    return (await search.find(text, docs ?? all)).map(show);
  }
  return { search, find };
}

async function chat(app: App, ...texts: string[]) {
  const session = await openSession(app);
  session.conversation.begin();
  // Each message is a branch of its own.
  for (const text of texts) session.conversation.append(null, { kind: 'user', text });
  await app.store.saved();
  return session;
}

async function stored(app: App) {
  const index = new IndexDatabase(app.store.db.name);
  return JSON.stringify([
    await index.pages.toArray(),
    (await index.segments.toArray()).map(({ terms }) => terms),
  ]);
}

test.each([
  ['RESU', 'My Résumé', 'My [Résu]mé'],
  ['resume', 'Re\u0301sume\u0301!', '[Re\u0301sume\u0301]!'],
  ['strasse lodz', 'Straße in Łódź', '[Straße] in [Łódź]'],
  ['sume', 'resume', undefined],
  ['"red fox"', 'a Red,\n fox', 'a [Red, fox]'],
  ['"red fox"', 'fox red', undefined],
  ['“red fox”', 'red foxes', undefined],
  ['"red fo', 'red foxes', '[red fo]xes'],
  ['"red fox"', 'redfox red fox', 'redfox [red fox]'],
  ['re red', 'red', '[red]'],
  ['app.p', 'see app.py', 'see [app.p]y'],
  ['天気', '東京の天気は晴れ', '東京の[天気]は晴れ'],
  ['京', '去北京', '去北[京]'],
  ['北京大学', '北京大，大学', undefined],
  ['ﾃﾞｰﾀ', 'データベース', '[データ]ベース'],
  ['python 脚本', '用Python写脚本', '用[Python]写[脚本]'],
  ['학교', '학교에서', '[학교]에서'],
  ['fine', '😀 ﬁne', '😀 [ﬁne]'],
  ['(*', 'a (* b', undefined],
  ['needle', `${'some hay '.repeat(9)}needle`, `…hay ${'some hay '.repeat(3)}[needle]`],
])('%s in %j', async (query, text, expected) => {
  const app = await openApp();
  await chat(app, text);
  expect(await searchIn(app).find(query)).toEqual(expected ? [expected] : []);
});

test('the index offers every passage that a scan finds', () => {
  const text = (maxLength: number) =>
    fc.string({ unit: fc.constantFrom(...'abÉe1 ."東京のがー𠮷😀ßΣ\u0301'), maxLength });
  const property = fc.property(fc.array(text(30), { maxLength: 20 }), text(4), (texts, typed) => {
    const query = parseQuery(typed);
    fc.pre(query.terms.length > 0);
    const passages = texts.map((text) => ({ kind: 'user' as const, id: '', time: 0, text }));
    const ranking = new Ranking(
      [buildSegment([{ id: 'page', doc: 'doc', passages }])],
      query.terms,
      new Set(['doc']),
    );
    const scanned = texts.flatMap((text, at) => (snippetOf(text, query) ? at : []));
    expect([...ranking.inOrder()].map(({ at }) => at)).toEqual(expect.arrayContaining(scanned));
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test('offers each of thousands of candidates once, best first', () => {
  const passages = Array.from({ length: 3000 }, (_, time) => ({
    kind: 'user' as const,
    id: '',
    time,
    text: 'cat '.repeat(time % 5) + 'dog '.repeat(time % 37),
  }));
  const segment = buildSegment([{ id: 'page', doc: 'doc', passages }]);
  const offered = [...new Ranking([segment], parseQuery('cat').terms, new Set(['doc'])).inOrder()];
  expect(offered).toHaveLength(2400);
  expect(new Set(offered.map(({ at }) => at)).size).toBe(2400);
  expect(offered).toEqual(offered.toSorted(bestFirst));
});

test('ranks whole words first, keeps to the given documents, and takes three from each', async () => {
  const app = await openApp();
  const one = await chat(app, 'cat', 'catalogue', 'cat cat');
  await chat(app, ...Array.from({ length: 40 }, (_, at) => `cat ${at}`));
  const { find } = searchIn(app);
  expect(await find('cat', [`conversation/${one.id}`])).toEqual(['[cat] [cat]', '[cat]', '[cat]alogue']);
  expect(await find('cat')).toHaveLength(6);
});

test('finds a phrase behind many better candidates that only have its words', async () => {
  const app = await openApp();
  await chat(app, ...Array.from({ length: 70 }, () => 'fox red'));
  await chat(app, 'fox red', 'there goes a red fox');
  expect(await searchIn(app).find('"red fox"')).toEqual(['there goes a [red fox]']);
});

test('follows new messages and edited, renamed and deleted files', async () => {
  const app = await openApp();
  const { conversation, workspace } = await chat(app, 'first');
  const { find } = searchIn(app);
  const { change } = await workspace.write('notes.md', 'walrus', { author: 'user' });
  expect(await find('walrus')).toEqual(['notes.md [walrus]']);

  conversation.append(null, { kind: 'user', text: 'first again' });
  await workspace.write('notes.md', 'narwhal', { author: 'user' });
  workspace.rename(change.id, 'whales.md');
  expect(await find('first')).toEqual(['[first]', '[first] again']);
  expect(await find('whales narw')).toEqual(['[whales].md [narw]hal']);
  expect(await stored(app)).not.toMatch(/walrus|notes/);

  workspace.delete(change.id);
  expect(await find('narwhal')).toEqual([]);
  expect(await stored(app)).not.toContain('narwhal');
});

test('a tab that never searched removes deleted text, even from a running conversation', async () => {
  const app = await openApp();
  const doomed = await chat(app, 'secret');
  await doomed.workspace.write('a.txt', 'hidden', { author: 'user' });
  await chat(app, 'kept');
  await app.store.saved();
  await new Engine(app.store.db.name).step({ build: 'if-missing' });
  expect(await stored(app)).toMatch(/secret/);

  const other = await openApp(app.store.db.name);
  const { search } = searchIn(other, [doomed.id]);
  await vi.waitFor(() => expect(search.state.value.left).toBe(0));
  await deleteConversations(other.store, [doomed.id]);
  await vi.waitFor(async () => expect(await stored(app)).not.toMatch(/secret|hidden/), 20_000);
  expect(await stored(app)).toContain('kept');
});

test('a streaming conversation waits, and is not forgotten', async () => {
  const app = await openApp();
  const { id } = await chat(app, 'later');
  const engine = new Engine(app.store.db.name);
  await engine.step({ build: 'if-missing', busy: [`conversation/${id}`] });
  expect(await stored(app)).not.toContain('later');
  await engine.step({});
  expect(await stored(app)).toContain('later');
});

test('builds over several batches, passes a damaged document, and can be rebuilt', async () => {
  const app = await openApp();
  for (const name of ['a', 'b', 'c']) await chat(app, `needle ${name}`, 'straw '.repeat(90_000));
  const seq = await app.store.db.updates.add({ doc: 'conversation/bad', data: Uint8Array.of(9, 9, 9) });
  await app.store.db.docs.put({ id: 'conversation/bad', seq, generation: 0, deleted: false });
  const { search, find } = searchIn(app);
  expect(await find('needle')).toHaveLength(3);
  await new IndexDatabase(app.store.db.name).segments.clear();
  expect(await find('needle')).toEqual([]);
  await search.rebuild();
  expect(await find('needle')).toHaveLength(3);
});

test('gives up its room when storage is full, and says so', async () => {
  const app = await openApp();
  await chat(app, 'older');
  const { search, find } = searchIn(app);
  await find('older');
  await chat(app, 'newer');
  vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementationOnce(() => {
    throw new DOMException('Full', 'QuotaExceededError');
  });
  await search.update();
  expect(search.state.value.error).toMatch(/no room/);
  expect(await stored(app)).toBe('[[],[]]');
  expect(await find('newer')).toEqual(['[newer]']);
});

test('Find takes characters literally, inside words and across emphasis', () => {
  const found = (text: string, typed: string) =>
    [...matchSpans(text, literalPattern(typed)!)].map(({ from, to }) => text.slice(from, to));
  expect(found('Éa.b eaxb CAFÉA.B', 'ea.b')).toEqual(['Éa.b', 'ÉA.B']);
  expect(found('one **way** to', 'one way')).toEqual(['one **way']);
  expect(literalPattern('  ')).toBeUndefined();
});

test('typing is found once it is a revision, though that is stored as a patch', async () => {
  const app = await openApp();
  const { find } = searchIn(app);
  const { workspace } = await chat(app, 'Hello');
  const { id } = (await workspace.write('draft.md', 'Dig the pond.', { author: 'user' })).change;
  expect(await find('pond')).toHaveLength(1);

  (await workspace.openCanvas(id)).value.text.insert(13, ' Add newts.');
  await workspace.checkpoint();
  workspace.rename(id, 'plan.md');
  expect(workspace.get(id)?.revision.patch).toBeDefined();
  expect(await find('newts')).toEqual([expect.stringContaining('Add [newts].')]);
  expect(await find('plan')).toHaveLength(1);
  expect(await find('draft')).toEqual([]);
});

test('a large file from another device is found by name at once, and by content once it is fetched', async () => {
  const { desk, phone } = await pair();
  const filler = Buffer.from(noise(400_000)).toString('base64').replace(/.{70}/g, '$&\n');
  await desk.in('survey', write('transect.txt', `Great crested newts\n${filler}`));
  await desk.in('survey', write('transect.txt', `Great crested newts and dragonflies\n${filler}`));
  await settle(desk, phone);

  const { find } = searchIn(phone.app);
  expect(await find('transect')).toHaveLength(1);
  expect(await find('crested')).toEqual([]);
  await phone.in('survey', (session) => session.workspace.readText(fileOf(session)!.id));
  expect(await find('crested dragonflies')).toHaveLength(1);
  expect(await find('transect')).toHaveLength(1);
});
