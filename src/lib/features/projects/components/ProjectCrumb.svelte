<!-- @component Names the conversation's project in the header. Until the conversation begins, it can leave the project. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import { viewOf } from '$lib/ui/state/view.svelte';
  import type { Session } from '$lib/workspace/session';

  const { session }: { session: Session } = $props();

  const view = $derived(viewOf(session));
  const project = $derived(view.settings.projects.get(view.meta.project ?? ''));
  const isNew = $derived(view.meta.createdAt === undefined);
</script>

{#if project}
  <span class={['flex max-w-1/3 shrink-0 items-center gap-1 text-muted', !isNew && '@max-md:hidden']}>
    <a href="#/p/{project.id}" class="truncate hover:text-ink">{project.name}</a>
    {#if isNew}
      <IconButton
        icon={X}
        label="Start outside the project"
        size="sm"
        onclick={() => session.conversation.meta.update({ project: undefined })}
      />
    {/if}
    <span aria-hidden="true">/</span>
  </span>
{/if}
