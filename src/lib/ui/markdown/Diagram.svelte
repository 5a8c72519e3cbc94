<script lang="ts">
  import { MediaQuery } from 'svelte/reactivity';
  import { messageOf } from '$lib/base/errors';
  import { drawDiagram, type DiagramColours, type Drawing } from '$lib/sandbox/preview/diagram';
  import Notice from '../kit/Notice.svelte';
  import Spinner from '../kit/Spinner.svelte';
  import { theme } from '../kit/theme';

  const { source }: { source: string } = $props();

  const systemDark = new MediaQuery('prefers-color-scheme: dark');
  const dark = $derived($theme === 'system' ? systemDark.current : $theme === 'dark');
  let drawing = $state.raw<Drawing>();
  let failure = $state('');

  /** A picture cannot see the page's variables, so it is given their present values. */
  function colours(scheme: string): DiagramColours {
    const probe = document.body.appendChild(document.createElement('span'));
    probe.style.colorScheme = scheme;
    const entries = ['page', 'side', 'ink', 'muted', 'accent', 'soft', 'line'].map((name) => {
      probe.style.color = `var(--color-${name})`;
      return [name, getComputedStyle(probe).color];
    });
    probe.remove();
    return Object.fromEntries(entries) as DiagramColours;
  }

  $effect(() => {
    let current = true;
    drawDiagram(source, colours(dark ? 'dark' : 'light')).then(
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
{:else if drawing}
  <img class="mx-auto block max-w-full" src={drawing.url} width={drawing.width} alt="Diagram: {source}" />
{:else}
  <div class="grid h-32 place-items-center"><Spinner label="Drawing the diagram" /></div>
{/if}
