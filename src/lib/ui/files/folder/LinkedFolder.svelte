<script lang="ts">
  import FolderSync from '@lucide/svelte/icons/folder-sync';
  import type { Mirror, MirrorState, UntrackedFile } from '$lib/workspace/folder/mirror';
  import Button from '../../kit/Button.svelte';
  import { formatCount } from '../../kit/format';
  import Notice from '../../kit/Notice.svelte';
  import Menu from '../../kit/overlays/Menu.svelte';
  import { attempt } from '../../kit/toast';
  import EditorDialog from './EditorDialog.svelte';
  import FolderConflict from './FolderConflict.svelte';
  import FolderFilesDialog from './FolderFilesDialog.svelte';

  const { mirror, link }: { mirror: Mirror; link: MirrorState } = $props();

  const CONFLICTS_SHOWN = 10;
  const working = $derived(!link.permissionExpired && !link.failure);
  let untracked: UntrackedFile[] = $state.raw([]);
  let dialog: 'files' | 'editor' | undefined = $state();
  const arrivals = $derived(untracked.filter(({ declined }) => !declined).length);

  async function findUntracked(): Promise<void> {
    if (working) await attempt(async () => (untracked = await mirror.untrackedFiles()));
  }

  async function review(): Promise<void> {
    await findUntracked();
    dialog = 'files';
  }

  $effect(() => void findUntracked());
</script>

<svelte:window onfocus={() => dialog ?? findUntracked()} />

<div class="flex items-center gap-2.5">
  <FolderSync class={working ? 'text-accent' : 'text-warning'} />
  <div class="min-w-0 grow">
    <p class="truncate font-medium">{link.name}</p>
    <p class="truncate text-xs text-muted">
      {working ? (link.editor?.location ?? 'Mirrored on every save') : 'Not being mirrored'}
    </p>
  </div>
  <Menu
    label="Folder actions"
    side="top"
    items={[
      { label: 'Add files from the folder…', disabled: !working, onselect: review },
      { label: 'Path and editor…', disabled: !working, onselect: () => (dialog = 'editor') },
      { separator: true },
      { label: 'Unlink', onselect: () => mirror.unlink() },
    ]}
  />
</div>

{#if link.permissionExpired}
  <Notice kind="warning">
    The browser needs your permission again.
    {#snippet actions()}<Button size="sm" onclick={() => attempt(() => mirror.reconnect())}>
        Reconnect
      </Button>{/snippet}
  </Notice>
{:else if link.failure}
  <Notice kind="error">{link.failure}</Notice>
{:else if arrivals > 0}
  <Notice>
    The folder has {formatCount(arrivals, 'new file')}.
    {#snippet actions()}<Button size="sm" onclick={review}>Review</Button>{/snippet}
  </Notice>
{/if}
{#each link.conflicts.slice(0, CONFLICTS_SHOWN) as conflict (conflict.path)}
  <FolderConflict
    {conflict}
    onresolve={(resolution) => attempt(() => mirror.resolve(conflict.path, resolution))}
  />
{/each}

{#if dialog === 'files'}
  <FolderFilesDialog
    title="Add files from {link.name}"
    action="Add files"
    files={untracked}
    onconfirm={(chosen, declined) => attempt(() => mirror.addFiles(chosen, declined).finally(findUntracked))}
    onclose={() => (dialog = undefined)}
  />
{:else if dialog === 'editor'}
  <EditorDialog {mirror} onclose={() => (dialog = undefined)} />
{/if}
