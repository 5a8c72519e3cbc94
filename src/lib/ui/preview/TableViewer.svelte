<script lang="ts">
  import { messageOf } from '$lib/base/errors';
  import { readTable, type Table } from '$lib/workspace/formats/data/table';
  import Button from '../kit/Button.svelte';
  import { formatCount } from '../kit/format';
  import Notice from '../kit/Notice.svelte';
  import type { TextViewerProps } from './viewer-types';

  const { text }: TextViewerProps = $props();

  const PAGE_ROWS = 200;
  const MAX_COLUMNS = 200;
  let shown = $state(PAGE_ROWS);

  const table = $derived.by((): Table | string => {
    try {
      return readTable(text);
    } catch (error) {
      return messageOf(error);
    }
  });
</script>

{#if typeof table === 'string'}
  <Notice kind="warning" class="m-4" title="This table cannot be shown">{table}</Notice>
{:else}
  {const rows = $derived(table.rows.slice(0, shown))}
  {const width = $derived(
    rows.reduce((most, row) => Math.max(most, row.cells.length), table.header.cells.length),
  )}
  {const columns = $derived({ length: Math.min(width, MAX_COLUMNS) })}
  <table class="min-w-full border-separate border-spacing-0 tabular-nums">
    {#if table.titles.length > 0}
      <caption class="px-3 py-2 text-start font-medium">{table.titles.join(' ')}</caption>
    {/if}
    <thead class="sticky top-0 bg-side">
      <tr>
        {#each columns, column (column)}
          <th class="border-b px-3 py-2 text-start font-medium whitespace-nowrap">
            {table.header.cells[column]}
          </th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each rows as row (row.line)}
        <tr>
          {#each columns, column (column)}
            <td class="max-w-md border-b px-3 py-1.5 align-top whitespace-pre-wrap">{row.cells[column]}</td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
  <div class="sticky left-0 flex items-center gap-3 px-3 py-2 text-xs text-muted">
    {formatCount(table.rows.length, 'row')}
    {#if width > MAX_COLUMNS}· first {MAX_COLUMNS} of {width} columns{/if}
    {#if shown < table.rows.length}
      <Button size="sm" onclick={() => (shown += PAGE_ROWS)}>Show more rows</Button>
    {/if}
  </div>
{/if}
