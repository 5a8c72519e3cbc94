<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import ExternalLink from '@lucide/svelte/icons/external-link';
  import PanelRight from '@lucide/svelte/icons/panel-right';
  import { fileIcon } from '$lib/ui/files/file-icon';
  import { formatBytes } from '$lib/ui/kit/format';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import type { ConversationView } from '$lib/ui/state/view.svelte';
  import type { Artifact } from '../model';
  import { copyFullPath, openInCanvas, openWithSystem } from './artifact-actions';

  const { view, artifacts }: { view: ConversationView; artifacts: Artifact[] } = $props();

  const { workspace } = $derived(view.session);
  const present = $derived(new Map(view.files.map((file) => [file.id, file])));
</script>

<ul aria-label="Artifacts">
  {#each artifacts as artifact (artifact.id)}
    {const file = $derived(present.get(artifact.id))}
    {const Icon = $derived(fileIcon(artifact))}
    <li class="flex min-h-8 items-center gap-2">
      <Icon class="shrink-0 text-muted" />
      <span class={['truncate', !file && 'text-muted line-through']} title={artifact.path}>
        {artifact.path}
      </span>
      <span class="shrink-0 grow text-xs text-muted">
        {file ? formatBytes(file.revision.size) : 'Deleted'}
      </span>
      {#if file}
        <div class="flex shrink-0">
          <IconButton
            size="sm"
            icon={PanelRight}
            label="Open in Canvas"
            onclick={() => attempt(() => openInCanvas(view, file))}
          />
          <IconButton
            size="sm"
            icon={ExternalLink}
            label="Open with default application"
            onclick={() => attempt(() => openWithSystem(workspace, file))}
          />
          <IconButton
            size="sm"
            icon={Copy}
            label="Copy full path"
            onclick={() => attempt(() => copyFullPath(workspace, file))}
          />
        </div>
      {/if}
    </li>
  {/each}
</ul>
