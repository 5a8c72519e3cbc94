import type { App } from '$lib/app';
import type { ConversationMeta, ConversationRow } from '$lib/domain/conversation/conversation';
import { isHiddenTag, MAX_TAG_LENGTH, parseTags, shownTags } from '$lib/domain/tags';
import { deleteConversations } from '$lib/store/conversations/delete';
import { allRows } from '$lib/store/conversations/rows';
import { updateMeta } from '$lib/store/conversations/update-meta';
import { formatCount } from '../kit/format';
import { confirm, promptText } from '../kit/overlays/ask';
import { toast } from '../kit/toast';
import { deletionScope, nameOf } from './deletion-scope';
import { tagsOf } from './listing';

type Rows = readonly ConversationRow[];

const MAX_TITLE_LENGTH = 200;

/** Updates conversations one at a time, so that a large selection never has all its documents in memory. */
export async function updateEach(
  app: App,
  rows: Rows,
  changesFor: (row: ConversationRow) => Partial<ConversationMeta>,
): Promise<void> {
  for (const row of rows) await updateMeta(app.store, row.id, changesFor(row));
}

export async function rename(app: App, row: ConversationRow): Promise<void> {
  const title = await promptText({
    title: 'Rename conversation',
    label: 'Title',
    value: row.title,
    action: 'Rename',
    validate: (text) =>
      text.length > MAX_TITLE_LENGTH ? `A title has at most ${MAX_TITLE_LENGTH} characters.` : undefined,
  });
  if (title) await updateMeta(app.store, row.id, { title });
}

function faultInTags(text: string): string | undefined {
  const tags = parseTags(text);
  if (tags.some((tag) => tag.length > MAX_TAG_LENGTH))
    return `A tag has at most ${MAX_TAG_LENGTH} characters.`;
  const hidden = tags.find(isHiddenTag);
  return hidden && `“${hidden}” is reserved or looks like an id, so it would never be shown.`;
}

/** Edits the tags that the conversations share. Each keeps the others that it has. */
export async function editTags(app: App, rows: Rows): Promise<void> {
  const shared = shownTags(rows[0]?.tags).filter((tag) => rows.every((row) => row.tags?.includes(tag)));
  const text = await promptText({
    title: `Tags of ${nameOf(rows)}`,
    message: 'Separate tags with commas.',
    label: 'Tags',
    value: shared.join(', '),
    placeholder: 'work, to read',
    action: 'Save',
    allowEmpty: true,
    validate: faultInTags,
  });
  if (text === undefined) return;
  const chosen = parseTags(text, tagsOf(app.list.rows.value ?? []));
  await updateEach(app, rows, ({ tags = [] }) => ({
    tags: [...new Set([...tags.filter((tag) => !shared.includes(tag)), ...chosen])],
  }));

  const { preferences } = app.settings;
  if (chosen.length === 0 || preferences.value.showTags) return;
  toast('Tags are saved, but not shown in the sidebar.', {
    action: { label: 'Show tags', onselect: () => preferences.update({ showTags: true }) },
  });
}

/** Asks, and resolves to whether the user agreed. So do the functions below that delete. */
export async function archive(app: App, rows: Rows): Promise<boolean> {
  const agreed = await confirm({
    title: `Archive ${nameOf(rows)}?`,
    message: 'Nothing is deleted. Show archived, in the Filter menu, lists archived conversations again.',
    action: 'Archive',
  });
  if (agreed) await updateEach(app, rows, () => ({ archived: true }));
  return agreed;
}

async function deleteIfAgreed(
  app: App,
  rows: Rows,
  question: { title: string; action: string },
  scope: string,
): Promise<boolean> {
  const agreed = await confirm({ ...question, message: `${scope} This cannot be undone.`, danger: true });
  if (agreed)
    await deleteConversations(
      app.store,
      rows.map(({ id }) => id),
    );
  return agreed;
}

export async function remove(app: App, rows: Rows): Promise<boolean> {
  const scope = deletionScope(rows, await allRows(app.store));
  return deleteIfAgreed(app, rows, { title: `Delete ${nameOf(rows)}?`, action: 'Delete' }, scope);
}

export async function removeAll(app: App): Promise<boolean> {
  const rows = await allRows(app.store);
  const archived = rows.filter((row) => row.archived).length;
  const included = archived > 0 ? `That includes ${formatCount(archived, 'archived conversation')}. ` : '';
  const projects = app.settings.projects.value.length > 0 ? ' Projects and their files stay.' : '';
  const question = { title: `Delete ${formatCount(rows.length, 'conversation')}?`, action: 'Delete all' };
  return deleteIfAgreed(
    app,
    rows,
    question,
    `${included}All their messages and files are deleted, and any run stops.${projects}`,
  );
}
