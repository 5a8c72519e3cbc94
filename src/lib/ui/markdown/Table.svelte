<script lang="ts">
  import type { Table } from '$lib/markdown/nodes';
  import type { MarkdownHost } from './host';
  import Inlines from './Inlines.svelte';

  const { table, host }: { table: Table; host: MarkdownHost } = $props();

  const header = $derived(table.header);
  const align = $derived(table.align);
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a wide table scrolls by keyboard) -->
<div class="table-scroll" tabindex="0">
  <table>
    <thead>
      <tr>
        {#each header as nodes, column (column)}
          <th class="align-{align[column] ?? 'left'}"><Inlines {nodes} {host} /></th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each table.rows as row, index (index)}
        <tr>
          {#each row as nodes, column (column)}
            <td class="align-{align[column] ?? 'left'}"><Inlines {nodes} {host} /></td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>
