<script lang="ts">
  import type { Snippet } from 'svelte';
  import { messageOf } from '$lib/base/errors';
  import { drawDiagram, type Drawing } from '$lib/sandbox/preview/diagram';
  import Notice from '../kit/Notice.svelte';
  import Spinner from '../kit/Spinner.svelte';
  import { themeColours } from '../kit/theme-colours';

  interface Props {
    source: string;
    /** Shows the drawing in place of the plain picture. */
    children?: Snippet<[Drawing]>;
  }

  const { source, children }: Props = $props();

  let drawing = $state.raw<Drawing>();
  let failure = $state('');

  $effect(() => {
    let current = true;
    drawDiagram(source, themeColours()).then(
      (result) => current && ([drawing, failure] = [result, '']),
      (error: unknown) => current && (failure = messageOf(error)),
    );
    return () => (current = false);
  });
</script>

{#if failure}
  <Notice kind="warning" title="This diagram cannot be drawn">
    <div class="font-mono text-xs whitespace-pre-wrap">{failure}</div>
    <div class="mt-2 border-t pt-2 font-mono text-xs whitespace-pre-wrap">{source}</div>
  </Notice>
{:else if drawing && children}
  {@render children(drawing)}
{:else if drawing}
  <img class="mx-auto block max-w-full" src={drawing.url} width={drawing.width} alt="Diagram: {source}" />
{:else}
  <div class="grid h-32 place-items-center"><Spinner label="Drawing the diagram" /></div>
{/if}
