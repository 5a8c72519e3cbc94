<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import X from '@lucide/svelte/icons/x';
  import { baseName } from '$lib/domain/paths';
  import { formatBytes, formatCount } from '../kit/format';
  import IconButton from '../kit/IconButton.svelte';
  import Spinner from '../kit/Spinner.svelte';
  import { fileIcon } from './file-icon';

  interface Props {
    path: string;
    size?: number;
    rows?: number;
    busy?: boolean;
    /** What the model cannot be given of the file. */
    warning?: string;
    onview?: () => void;
    onremove?: () => void;
  }

  const { path, size, rows, busy = false, warning, onview, onremove }: Props = $props();
  const Icon = $derived(fileIcon({ path }));
</script>

<li
  class={[
    'flex max-w-full min-w-0 items-center rounded-xl border text-sm',
    warning ? 'border-warning bg-warning-soft' : 'bg-raised',
  ]}
>
  <button
    type="button"
    class="flex min-h-9 min-w-0 items-center gap-2 rounded-xl px-2.5 touch:min-h-11"
    title={warning ?? path}
    disabled={!onview}
    onclick={onview}
  >
    {#if busy}<Spinner label="Reading" />{:else if warning}<TriangleAlert
        role="img"
        aria-label="Warning"
        class="text-warning"
      />{:else}<Icon class="text-accent" />{/if}
    <span class="max-w-56 truncate">{baseName(path)}</span>
    {#if size !== undefined}
      <span class="shrink-0 text-xs text-muted">
        {rows === undefined ? formatBytes(size) : formatCount(rows, 'row')}
      </span>
    {/if}
  </button>
  {#if onremove}<IconButton
      icon={X}
      size="sm"
      label="Remove {path}"
      class="-ms-1.5 me-1"
      onclick={onremove}
    />{/if}
</li>
