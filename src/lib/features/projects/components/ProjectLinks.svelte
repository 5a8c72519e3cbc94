<!-- @component The sidebar's projects. -->
<script lang="ts">
  import Folder from '@lucide/svelte/icons/folder';
  import Plus from '@lucide/svelte/icons/plus';
  import { page } from '$app/state';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import { getApp } from '$lib/ui/state/app-context';

  const app = getApp();
  const { projects } = app.settings;
  const create = (): Promise<void> => attempt(async () => (await import('./commands')).createProject(app));
</script>

<nav aria-label="Projects" class="shrink-0 px-2 pt-3">
  <div class="flex items-center justify-between ps-2">
    <h2 class="text-xs font-medium text-muted">Projects</h2>
    <IconButton icon={Plus} label="New project" size="sm" onclick={create} />
  </div>
  <div class="max-h-48 overflow-y-auto">
    {#each $projects as { id, name } (id)}
      <a href="#/p/{id}" class="row" aria-current={page.params.id === id ? 'page' : undefined}>
        <Folder /><span class="truncate">{name}</span>
      </a>
    {/each}
  </div>
</nav>
