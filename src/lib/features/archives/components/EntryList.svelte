<script lang="ts">
  import { Virtualizer } from 'virtua/svelte';
  import { baseName } from '$lib/domain/paths';
  import { fileIcon } from '$lib/ui/files/file-icon';
  import { formatBytes } from '$lib/ui/kit/format';
  import type { Listing } from '../unpack';

  const { entries }: Pick<Listing, 'entries'> = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (A list that scrolls needs the keyboard.) -->
<div
  role="list"
  aria-label="Files in the zip"
  tabindex="0"
  class="min-h-0 grow basis-0 overflow-y-auto -outline-offset-2"
>
  <Virtualizer data={entries} getKey={({ path }) => path} itemSize={32}>
    {#snippet children({ path, type, size }, index)}
      {const Icon = $derived(fileIcon({ path }))}
      {const name = $derived(baseName(path))}
      <div
        role="listitem"
        aria-posinset={index + 1}
        aria-setsize={entries.length}
        title={path}
        class="flex h-8 items-center gap-2 px-3"
      >
        <Icon class="shrink-0 text-muted" />
        <span class="flex min-w-0 grow">
          <span class="truncate text-muted">{path.slice(0, -name.length)}</span><span
            class="max-w-full shrink-0 truncate"
          >
            {name}
          </span>
        </span>
        <span class="shrink-0 text-xs text-muted tabular-nums">
          {type === 'link' ? 'Link, left out' : formatBytes(size)}
        </span>
      </div>
    {/snippet}
  </Virtualizer>
</div>
