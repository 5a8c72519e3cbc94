/** Stores a checkout in a conversation or a project, and shows it. */
import { goto } from '$app/navigation';
import type { App } from '$lib/app';
import { newId } from '$lib/base/ids';
import { withHandle } from '$lib/base/pool';
import type { Checkout } from '$lib/domain/checkout';
import { formatCount } from '$lib/ui/kit/format';
import { phone } from '$lib/ui/kit/media';
import { viewOf, type ConversationView } from '$lib/ui/state/view.svelte';
import { workingTreeOf } from '$lib/workspace/checkout/checkout';
import { addCheckout, type FetchedCheckout } from '$lib/workspace/checkout/open/add-checkout';

/** `here` is the conversation on screen. */
export type Place = 'here' | 'conversation' | 'project';

export function canTakeCheckout({ app, session }: ConversationView): boolean {
  const { workspace, id } = session;
  const hasFiles = workspace.volume.table.index.value.byPath.size > 0;
  return !hasFiles && !workingTreeOf(workspace) && !app.runs.states.value.has(id);
}

export function openIn(
  app: App,
  place: Place,
  view: ConversationView | undefined,
  fetched: FetchedCheckout,
): Promise<void> {
  if (place === 'project') return openInProject(app, fetched);
  // An empty new conversation is used, so that its draft and its settings stay.
  const isWanted = place === 'here' || view?.meta.createdAt === undefined;
  const here = view && isWanted && canTakeCheckout(view) ? view.session.id : undefined;
  return openInConversation(app, here, fetched);
}

function openInConversation(app: App, here: string | undefined, fetched: FetchedCheckout): Promise<void> {
  const id = here ?? newId();
  return withHandle(app.sessions.open(id), async (session) => {
    const { conversation, workspace } = session;
    await app.store.atomically(async () => {
      await addCheckout(workspace.volume, fetched);
      conversation.begin();
      if (conversation.path.value.length === 0) conversation.meta.update({ title: fetched.checkout.name });
    });
    await app.store.flush();
    const view = viewOf(session, app);
    if (!view.filesOpen) view.filesOpen = view.filesUnasked = !phone.current;
    // The conversation on screen takes its address by itself. A second navigation could mount it anew, without its drawer.
    if (!here) await goto(`#/c/${id}`);
  });
}

function openInProject(app: App, fetched: FetchedCheckout): Promise<void> {
  const id = newId();
  return withHandle(app.sessions.openVolume(id), async (volume) => {
    await app.store.atomically(async () => {
      await addCheckout(volume, fetched);
      app.settings.projects.put({ id, name: fetched.checkout.name });
    });
    await app.store.flush();
    await goto(`#/p/${id}`, { state: { projectTab: 'files' } });
  });
}

export function describeOpening({ name, files, history }: Checkout): string {
  if (files.length === 0) return `Opened ${name}, which ${history[0].commit ? 'has no files' : 'is empty'}.`;
  const absent = files.filter(({ absence }) => absence).length;
  const rest = absent > 0 ? ` The Files drawer says what was left out.` : '';
  return `Opened ${name} with ${formatCount(files.length - absent, 'file')}.${rest}`;
}
