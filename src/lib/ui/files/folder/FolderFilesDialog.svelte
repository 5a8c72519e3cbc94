<!-- @component Shows which of a folder's files would join the workspace, and lets the user leave some out. -->
<script lang="ts">
  import { Virtualizer } from 'virtua/svelte';
  import type { FolderFile } from '$lib/workspace/folder/scan';
  import Button from '../../kit/Button.svelte';
  import Checkbox from '../../kit/fields/Checkbox.svelte';
  import { formatBytes, formatCount } from '../../kit/format';
  import Dialog from '../../kit/overlays/Dialog.svelte';

  interface Props {
    title: string;
    action: string;
    files: (FolderFile & { declined?: boolean })[];
    skipped?: string[];
    onconfirm: (chosen: string[], declined: string[]) => void;
    onclose: () => void;
  }

  const { title, action, files, skipped = [], onconfirm, onclose }: Props = $props();

  const MOST_SKIPPED = 100;
  const startsUnticked = (file: Props['files'][number]): boolean => !!(file.declined || file.secret);
  const secrets = $derived(files.filter(({ secret }) => secret));
  const ordinary = $derived(files.filter(({ secret }) => !secret));
  const listed = $derived([...secrets, ...ordinary]);
  // It is replaced whole, because a reactive set would keep a signal for each of thousands of paths.
  let declined = $derived(new Set(files.filter(startsUnticked).map(({ path }) => path)));
  const chosen = $derived(files.map(({ path }) => path).filter((path) => !declined.has(path)));

  function choose(path: string, wanted: boolean): void {
    declined = new Set(wanted ? [...declined].filter((other) => other !== path) : [...declined, path]);
  }

  /** Ticks all but the likely secrets. Where those are ticked already, it unticks everything. */
  function chooseAll(): void {
    const wanted = ordinary.some(({ path }) => declined.has(path));
    const left = wanted ? secrets.filter(({ path }) => declined.has(path)) : files;
    declined = new Set(left.map(({ path }) => path));
  }

  function confirm(): void {
    onconfirm(chosen, [...declined]);
    onclose();
  }
</script>

<Dialog
  {title}
  description="Ticked files join the workspace, where agents and scripts can read and change them."
  unsaved={files.some((file) => startsUnticked(file) !== declined.has(file.path))}
  {onclose}
>
  <div class="flex max-h-full flex-col">
    {#if files.length === 0}
      <p class="text-muted">The folder has no files to add.</p>
    {:else}
      <Checkbox
        label="{formatCount(chosen.length)} of {formatCount(files.length, 'file')}"
        bind:checked={() => chosen.length === files.length, chooseAll}
        indeterminate={chosen.length > 0 && chosen.length < files.length}
        disabled={chosen.length + ordinary.length === 0}
      />
      <div
        role="list"
        aria-label="Files of the folder"
        class="mt-2 max-h-72 min-h-0 overflow-y-auto border-y py-1 phone:max-h-none"
      >
        <Virtualizer data={listed} getKey={({ path }) => path} itemSize={28} bufferSize={300}>
          {#snippet children({ path, size, secret }, index)}
            <div
              role="listitem"
              aria-posinset={index + 1}
              aria-setsize={listed.length}
              class="flex items-center gap-3 wrap-anywhere"
            >
              <div class="min-w-0 grow">
                <Checkbox
                  label={path}
                  warning={secret}
                  checked={!declined.has(path)}
                  onchange={(wanted) => choose(path, wanted)}
                />
              </div>
              <span class="shrink-0 text-xs text-muted">{formatBytes(size)}</span>
            </div>
          {/snippet}
        </Virtualizer>
      </div>
      {#if secrets.length > 0}
        <p class="mt-3 text-xs text-muted">
          Likely secrets start unticked. A file that an agent reads is sent to its model.
        </p>
      {/if}
    {/if}
    {#if skipped.length > 0}
      <p class="mt-3 line-clamp-4 shrink-0 text-xs wrap-anywhere text-muted">
        Left out as hidden, secret, ignored or too large: {skipped
          .slice(0, MOST_SKIPPED)
          .join(', ')}{skipped.length > MOST_SKIPPED ? '…' : ''}
      </p>
    {/if}
  </div>
  {#snippet footer()}
    <Button onclick={onclose}>Cancel</Button>
    <Button variant="primary" onclick={confirm}>{action}</Button>
  {/snippet}
</Dialog>
