<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import type { WorkspaceFile } from '$lib/domain/files';
  import Button from '$lib/ui/kit/Button.svelte';
  import { formatBytes } from '$lib/ui/kit/format';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import Menu from '$lib/ui/kit/Menu.svelte';
  import type { MenuItem } from '$lib/ui/kit/types';
  import type { Workspace } from '$lib/workspace/workspace';
  import { followLink } from './file-links';
  import FileContent from './FileContent.svelte';

  interface Props {
    workspace: Workspace;
    file: WorkspaceFile;
    menu: MenuItem[];
    onedit?: (fileId: string) => void;
    onback: () => void;
    onview: (fileId: string) => void;
  }

  const { workspace, file, menu, onedit, onback, onview }: Props = $props();
</script>

<div class="flex shrink-0 items-center gap-2 border-b p-2">
  <IconButton
    icon={ArrowLeft}
    label="All files"
    onclick={onback}
    {@attach (button: HTMLElement) => button.focus()}
  />
  <div class="min-w-0 grow">
    <h3 class="truncate font-medium">{file.path}</h3>
    <p class="truncate text-xs text-muted">
      {formatBytes(file.revision.size)} · revision {file.revision.number}
    </p>
  </div>
  {#if onedit && !file.revision.binary}
    <Button onclick={() => onedit(file.id)}>Open in canvas</Button>
  {/if}
  <Menu label="File actions" items={menu} />
</div>
{#key `${file.path} ${file.revision.hash}`}
  <FileContent {workspace} {file} onopen={(path) => followLink(workspace, path, onview)} />
{/key}
