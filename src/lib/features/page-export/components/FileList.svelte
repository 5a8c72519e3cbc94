<script lang="ts">
  import Checkbox from '$lib/ui/kit/fields/Checkbox.svelte';
  import { formatBytes } from '$lib/ui/kit/format';
  import type { ListedFile } from '../export-page';

  interface Props {
    label: string;
    files: ListedFile[];
    /** The file that was last ticked or cleared. That may have moved it here from the other list, with the focus. */
    changed?: string;
    onchange: (path: string, included: boolean) => void;
  }

  const { label, files, changed, onchange }: Props = $props();

  const takeFocus = (row: HTMLElement): void => row.querySelector('input')?.focus();
</script>

<ul aria-label={label}>
  {#each files as { path, size, included, required, redacted } (path)}
    <li class="flex items-center gap-3" {@attach path === changed && takeFocus}>
      <div class="min-w-0 grow wrap-anywhere">
        <Checkbox
          label={path}
          checked={included}
          disabled={required}
          warning={redacted ? 'A stored key in this file is blanked out.' : undefined}
          onchange={(checked) => onchange(path, checked)}
        />
      </div>
      <span class="shrink-0 text-xs text-muted tabular-nums">{formatBytes(size)}</span>
    </li>
  {/each}
</ul>
