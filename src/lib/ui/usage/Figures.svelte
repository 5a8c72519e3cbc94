<!-- @component Labels with a figure each. One without a figure is left out. -->
<script lang="ts">
  const { rows }: { rows: [label: string, figure: string | false | undefined][] } = $props();
</script>

<dl class="space-y-1">
  {#each rows.filter(([, figure]) => figure) as [label, figure] (label)}
    <div class="flex justify-between gap-4">
      <dt class="text-muted">{label}</dt>
      <dd class="text-end tabular-nums">{figure}</dd>
    </div>
  {/each}
</dl>
