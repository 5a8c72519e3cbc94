<script lang="ts">
  import SearchX from '@lucide/svelte/icons/search-x';
  import SquarePen from '@lucide/svelte/icons/square-pen';
  import { page } from '$app/state';
  import Button from '$lib/ui/kit/Button.svelte';
  import EmptyState from '$lib/ui/kit/EmptyState.svelte';
  import Segmented from '$lib/ui/kit/fields/Segmented.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import PageHeader from '$lib/ui/page/PageHeader.svelte';
  import { getApp } from '$lib/ui/state/app-context';
  import { getShell } from '$lib/ui/state/shell.svelte';
  import { startInProject } from './commands';
  import ProjectFiles from './ProjectFiles.svelte';
  import ProjectSetup from './ProjectSetup.svelte';
  import SessionList from './SessionList.svelte';

  const { id }: { id: string } = $props();

  const TABS = [
    { value: 'conversations', label: 'Conversations' },
    { value: 'files', label: 'Files' },
    { value: 'setup', label: 'Set-up' },
  ];

  const app = getApp();
  const shell = getShell();
  const { projects } = app.settings;
  const project = $derived($projects.find((candidate) => candidate.id === id));
  let tab = $derived(page.state.projectTab ?? 'conversations');
</script>

<PageHeader title={project?.name ?? 'Project'}>
  {#if project}
    <Button variant="primary" icon={SquarePen} onclick={() => attempt(() => startInProject(app, shell, id))}>
      Start a conversation
    </Button>
  {/if}
</PageHeader>

{#if project}
  <div class="mx-auto flex min-h-0 w-full max-w-column grow flex-col">
    <div class="flex px-4 pt-4 pb-2"><Segmented label="Project" tabs options={TABS} bind:value={tab} /></div>
    {#if tab === 'conversations'}
      <SessionList project={id} />
    {:else if tab === 'files'}
      <ProjectFiles {id} />
    {:else}
      <ProjectSetup {project} />
    {/if}
  </div>
{:else}
  <EmptyState icon={SearchX} title="This project is not in this browser">
    It was deleted, or it was made in another browser.
  </EmptyState>
{/if}
