import { expect, test } from 'vitest';
import type { ConversationRow } from '$lib/domain/conversation/conversation';
import { placesOf, type SearchFilter } from './scope';

const rows = [
  { id: 'a', workspace: 'a', project: 'p' },
  { id: 'b', workspace: 'b', tags: ['work'], archived: true },
] as ConversationRow[];
const docs = (filter: SearchFilter) => [...placesOf(rows, [{ id: 'p', name: 'P' }], filter).keys()].sort();

test('filters reach messages, their files and the files of projects', () => {
  expect(docs({})).toHaveLength(5);
  expect(docs({ project: 'p' })).toEqual(['conversation/a', 'workspace/a', 'workspace/p']);
  expect(docs({ archived: false })).toEqual(docs({ project: 'p' }));
  expect(docs({ tag: 'work' })).toEqual(['conversation/b', 'workspace/b']);
  expect(docs({ archived: true })).toEqual(docs({ tag: 'work' }));
  expect(docs({ project: 'p', tag: 'work' })).toEqual([]);
});
