<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { SvelteMap } from 'svelte/reactivity';
  import type { WorkspaceFile } from '$lib/domain/files';
  import { formatBytes } from '../kit/format';
  import Menu from '../kit/overlays/Menu.svelte';
  import type { MenuItem } from '../kit/types';
  import { fileIcon } from './file-icon';
  import FileTree from './FileTree.svelte';

  interface Props {
    files: WorkspaceFile[];
    /** The path of the folder that holds all these files. */
    prefix?: string;
    /** Whether folders start open. */
    expanded: boolean;
    /** The id of the file to mark as being on show. */
    current?: string;
    menu: (file: WorkspaceFile) => MenuItem[];
    onview: (fileId: string) => void;
  }

  const { files, prefix = '', expanded, current, menu, onview }: Props = $props();

  const toggled = new SvelteMap<string, boolean>();
  const byFolder = $derived(
    Map.groupBy(files, ({ path }) => /^[^/]*\//.exec(path.slice(prefix.length))?.[0]),
  );
</script>

<ul class={[prefix && 'ms-4 border-s ps-1']}>
  {#each byFolder as [folder, inside] (folder)}
    {#if folder}
      {const open = $derived(toggled.get(folder) ?? expanded)}
      <li>
        <button type="button" class="row" aria-expanded={open} onclick={() => toggled.set(folder, !open)}>
          <ChevronRight class={['text-muted transition-transform', open && 'rotate-90']} />
          <span class="truncate font-medium">{folder.slice(0, -1)}</span>
        </button>
        {#if open}<FileTree
            files={inside}
            prefix={prefix + folder}
            {expanded}
            {current}
            {menu}
            {onview}
          />{/if}
      </li>
    {/if}
  {/each}
  {#each byFolder.get(undefined) ?? [] as file (file.id)}
    {const Icon = $derived(fileIcon(file))}
    <li class="flex items-center">
      <button
        type="button"
        class="row min-w-0"
        data-file={file.id}
        aria-current={file.id === current ? 'page' : undefined}
        onclick={() => onview(file.id)}
      >
        <Icon class="text-muted" />
        <span class="grow truncate">{file.path.slice(prefix.length)}</span>
        <span class="shrink-0 text-xs text-muted">{formatBytes(file.revision.size)}</span>
      </button>
      <Menu label="Actions for {file.path}" size="sm" items={menu(file)} />
    </li>
  {/each}
</ul>
