<!-- @component What a check told the agent, set out for the user. -->
<script lang="ts">
  import type { ToolViewProps } from '$lib/ui/feature';
  import { FAILED, readReport } from '../report';

  const STYLES: Record<string, string> = {
    Errors: 'rounded-lg bg-danger-soft px-2.5 py-2 font-mono text-xs text-danger',
    'Looks wrong': 'text-warning',
    Console: 'font-mono text-xs',
  };

  const { result }: ToolViewProps = $props();

  const { sections, notes } = $derived(readReport(result?.output ?? ''));
</script>

{#each sections as { heading, text }, index (index)}
  <div class="space-y-1">
    <div class="text-xs text-muted">{heading}</div>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <div tabindex="0" class={['max-h-48 overflow-y-auto text-sm wrap-anywhere', STYLES[heading]]}>
      {#each text.split('\n') as line, at (at)}
        {const hasFailed = $derived(heading === 'Actions' && line.includes(FAILED))}
        <p class={['whitespace-pre-wrap', hasFailed && 'text-warning']}>
          {hasFailed ? line.replace(FAILED, 'Failed. ') : line}
        </p>
      {/each}
    </div>
  </div>
{/each}
{#each notes as note, index (index)}<p class="text-sm wrap-anywhere text-muted">{note}</p>{/each}
