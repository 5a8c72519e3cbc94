import { goto } from '$app/navigation';
import type { App } from '$lib/app';
import { newId } from '$lib/base/ids';
import type { ConversationRow } from '$lib/domain/conversation/conversation';
import { updateMeta } from '$lib/store/conversations/update-meta';
import { promptText } from '$lib/ui/kit/overlays/ask';
import { showDialog } from '$lib/ui/kit/overlays/show-dialog';
import type { Shell } from '$lib/ui/state/shell.svelte';
import MoveDialog from './MoveDialog.svelte';

const MAX_NAME_LENGTH = 100;

/** Resolves to the new project's id, or to undefined if the user backs out. */
async function askForProject({ settings }: App): Promise<string | undefined> {
  const name = await promptText({
    title: 'New project',
    message: 'Conversations in a project share its instructions and files.',
    label: 'Name',
    action: 'Create',
    validate: (text) =>
      text.length > MAX_NAME_LENGTH ? `A name has at most ${MAX_NAME_LENGTH} characters.` : undefined,
  });
  if (!name) return undefined;
  const id = newId();
  settings.projects.put({ id, name });
  return id;
}

export async function createProject(app: App): Promise<void> {
  const id = await askForProject(app);
  if (id) await goto(`#/p/${id}`);
}

export async function moveConversations(app: App, rows: readonly ConversationRow[]): Promise<void> {
  const choice = await showDialog(MoveDialog, { projects: app.settings.projects.value, rows });
  if (!choice) return;
  const project = choice === 'new' ? await askForProject(app) : choice.project;
  if (choice === 'new' && !project) return;
  for (const { id } of rows) await updateMeta(app.store, id, { project });
}

/** Shows a new conversation that belongs to the project. */
export async function startInProject(app: App, shell: Shell, project: string): Promise<void> {
  const id = newId();
  await updateMeta(app.store, id, { project });
  shell.newConversationId = id;
  await goto('#/');
}
