<!-- @component Says where a workspace's files came from, and holds the buttons that other features have for that. -->
<script lang="ts">
  import Folder from '@lucide/svelte/icons/folder';
  import FolderGit from '@lucide/svelte/icons/folder-git-2';
  import GitBranch from '@lucide/svelte/icons/git-branch';
  import GitCommit from '@lucide/svelte/icons/git-commit-horizontal';
  import Tag from '@lucide/svelte/icons/tag';
  import type { App } from '$lib/app';
  import { headOf } from '$lib/domain/checkout';
  import { formatCount } from '$lib/ui/kit/format';
  import Lazy from '$lib/ui/kit/Lazy.svelte';
  import Slot from '$lib/ui/Slot.svelte';
  import type { ConversationView } from '$lib/ui/state/view.svelte';
  import { absentFiles } from '$lib/workspace/checkout/changes';
  import { workingTreeOf } from '$lib/workspace/checkout/checkout';
  import type { Workspace } from '$lib/workspace/files/workspace';

  const { app, workspace, view }: { app: App; workspace: Workspace; view?: ConversationView } = $props();

  const REF_ICONS = { branch: GitBranch, tag: Tag, commit: GitCommit };
  const files = $derived(workspace.files);
  const tree = $derived($files && workingTreeOf(workspace));
  const absent = $derived(tree ? absentFiles(tree) : []);
  let showsAbsent = $state(false);
</script>

{#if tree}
  {const { ref, commit } = $derived(headOf(tree.checkout))}
  {const Source = $derived(tree.checkout.remote ? FolderGit : Folder)}
  {const slotProps = $derived({ app, workspace, tree, view, session: view?.session })}
  <section aria-label="Repository" class="shrink-0 border-b px-4 pt-2 pb-3">
    <div class="-me-2 flex min-h-7 items-center touch:min-h-11">
      <p class="flex min-w-0 grow items-center gap-2 pe-1 font-medium">
        <Source class="shrink-0 text-accent" />
        <span class="truncate" title={tree.checkout.name}>{tree.checkout.name}</span>
      </p>
      <Slot name="checkoutTools" props={slotProps} />
    </div>
    <div class="flex flex-wrap items-center gap-x-3 text-xs text-muted empty:hidden">
      {#if ref}
        {const Icon = $derived(REF_ICONS[ref.kind] ?? GitCommit)}
        <span class="flex min-w-0 items-center gap-1" title={ref.name}>
          <Icon size={14} class="shrink-0" /><span class="sr-only">{ref.kind}</span>
          <span class="truncate">{ref.kind === 'commit' ? ref.name.slice(0, 7) : ref.name}</span>
        </span>
      {/if}
      {#if commit && ref?.kind !== 'commit'}
        <span class="font-mono" title={commit.message.split('\n', 1)[0]}>{commit.sha.slice(0, 7)}</span>
      {:else if !commit && tree.checkout.remote}
        <span>This repository is empty: it has no commits yet.</span>
      {/if}
      {#if absent.length > 0}
        <button type="button" class="link touch:min-h-11" onclick={() => (showsAbsent = true)}>
          {formatCount(absent.length)} left out
        </button>
      {/if}
    </div>
    <div class="flex flex-wrap gap-1.5 pt-2 empty:hidden">
      <Slot name="checkoutActions" props={slotProps} />
    </div>
  </section>
  {#if showsAbsent}
    <Lazy
      load={() => import('./LeftOutDialog.svelte')}
      props={{ name: tree.checkout.name, files: absent, onclose: () => (showsAbsent = false) }}
      quiet
    />
  {/if}
{/if}
