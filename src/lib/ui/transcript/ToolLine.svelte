<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import FileDiff from '@lucide/svelte/icons/file-diff';
  import Undo2 from '@lucide/svelte/icons/undo-2';
  import { changesIn } from '$lib/domain/conversation/folds';
  import BlobImage from '../conversation/BlobImage.svelte';
  import Line from '../conversation/Line.svelte';
  import type { ToolViewProps } from '../feature';
  import { getFeatures } from '../features.svelte';
  import Button from '../kit/Button.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import { attempt } from '../kit/toast';
  import { viewOf } from '../state/view.svelte';
  import { argumentsOf, toolViewOf } from './tool-views';
  import { undoOrAsk } from './undo/undo-questions';

  /** `waiting` says that the run may still get to this call. */
  const { session, call, result, running, waiting }: ToolViewProps & { waiting: boolean } = $props();

  const CHANGES_PER_PRESS = 100;
  let limit = $state(CHANGES_PER_PRESS);
  const view = $derived(viewOf(session));
  const features = getFeatures();
  const tool = $derived(toolViewOf(features, call.name));
  const label = $derived(result?.title ?? (waiting ? call.label : `${call.label} · not finished`));
  const warns = $derived(result && tool.warns?.(result));
  const changes = $derived(changesIn(result ? [result] : []));
  const edit = $derived(changes.length === 1 && changes[0]?.before ? changes[0] : undefined);
</script>

{#snippet detail(name: string, text: string)}
  <div>
    <div class="text-xs text-muted">{name}</div>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <pre
      tabindex="0"
      class="max-h-60 overflow-y-auto font-mono text-xs wrap-anywhere whitespace-pre-wrap">{text}</pre>
  </div>
{/snippet}

<Line
  icon={result?.failed || warns ? CircleAlert : tool.icon}
  {label}
  {warns}
  busy={running && !view.run?.approval}
>
  {#snippet badge()}
    {#if edit?.added !== undefined}<span class="shrink-0 text-accent tabular-nums">
        +{edit.added} −{edit.removed}
      </span>{/if}
  {/snippet}
  {#each changes.slice(0, limit) as change (change.id)}
    <div class="flex flex-wrap items-center gap-2">
      {#if changes.length > 1}<span class="truncate">{change.path}</span>{/if}
      {#if change.hash && !change.movedFrom}
        <Button size="sm" icon={FileDiff} onclick={() => view.showChange(change)}>Show changes</Button>
      {/if}
      <Button size="sm" icon={Undo2} onclick={() => attempt(() => undoOrAsk(session, [change]))}>Undo</Button>
    </div>
  {/each}
  {#if changes.length > limit}
    <Button size="sm" variant="ghost" onclick={() => (limit += CHANGES_PER_PRESS)}>Show more</Button>
  {/if}
  {#if result && tool.details}
    <Lazy load={tool.details} props={{ session, call, result, running }} quiet />
  {:else}
    {#each argumentsOf(call.arguments) as [name, text] (name)}{@render detail(name, text)}{/each}
    {#if result}{@render detail('result', result.output)}{/if}
  {/if}
</Line>
{#if tool.view}
  <Lazy load={tool.view} props={{ session, call, result, running }} quiet />
{:else}
  {#each result?.images ?? [] as image, index (index)}<BlobImage {image} alt={label} />{/each}
{/if}
