<script lang="ts">
  import SquarePen from '@lucide/svelte/icons/square-pen';
  import { goto } from '$app/navigation';
  import Button from '$lib/ui/kit/Button.svelte';
  import Drawer from '$lib/ui/kit/overlays/Drawer.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import { getShell } from '$lib/ui/state/shell.svelte';
  import { viewOf } from '$lib/ui/state/view.svelte';
  import { newSession } from '$lib/workspace/projects';
  import type { Session } from '$lib/workspace/session';
  import SessionList from './SessionList.svelte';

  const { session, onclose }: { session: Session; onclose: () => void } = $props();

  const shell = getShell();
  const view = $derived(viewOf(session));
  const project = $derived(view.settings.projects.get(view.meta.project ?? ''));

  async function start(): Promise<void> {
    const hasCanvas = view.canvas !== undefined;
    const id = await newSession(view.app.sessions, session);
    onclose();
    if (!hasCanvas) shell.newConversationId = id;
    await goto(hasCanvas ? `#/c/${id}` : '#/');
  }
</script>

<Drawer title="Session history" side="left" {onclose}>
  <div class="flex items-center gap-2 px-4 py-3">
    <p class="min-w-0 grow truncate text-muted">{project ? `In ${project.name}` : 'Outside projects'}</p>
    <Button icon={SquarePen} onclick={() => attempt(start)}>New session</Button>
  </div>
  <SessionList project={view.meta.project} current={session.id} onopen={onclose} />
</Drawer>
