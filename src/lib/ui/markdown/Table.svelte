<script lang="ts">
  import type { Table } from '$lib/markdown/nodes';
  import { directionOf } from '$lib/markdown/words';
  import { groupsOf } from './groups';
  import type { MarkdownHost } from './host';
  import Inlines from './Inlines.svelte';
  import { fixedColumns, GROUP_ROWS } from './long-table';

  const { table, host }: { table: Table; host: MarkdownHost } = $props();

  const header = $derived(table.header);
  const align = $derived(table.align);
  const style = $derived(fixedColumns(table));
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a wide table scrolls by keyboard) -->
<div class="table-scroll" tabindex="0" dir={directionOf(table)}>
  <table class={{ long: style }} {style}>
    <thead>
      <tr>
        {#each header as nodes, column (column)}
          <th class="align-{align[column] ?? 'left'}"><Inlines {nodes} {host} /></th>
        {/each}
      </tr>
    </thead>
    {#each groupsOf(table.rows, GROUP_ROWS) as rows, group (group)}
      <tbody>
        {#each rows as row, index (index)}
          <tr>
            {#each row as nodes, column (column)}
              <td class="align-{align[column] ?? 'left'}"><Inlines {nodes} {host} /></td>
            {/each}
          </tr>
        {/each}
      </tbody>
    {/each}
  </table>
</div>

<style>
  .long,
  .long > * {
    display: block;
  }

  .long tr {
    display: grid;
    grid-template-columns: var(--columns);
  }

  .long tbody:nth-child(n + 5) {
    content-visibility: auto;
    contain-intrinsic-height: auto 45rem;
  }
</style>
