<!-- @component Run or Stop for a script, and nothing for any other file. -->
<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import Square from '@lucide/svelte/icons/square';
  import Button from '$lib/ui/kit/Button.svelte';
  import { MODIFIER } from '$lib/ui/kit/keys';
  import { ConsoleView, type ConsoleProps } from './console-view.svelte';
  import { allowPromptFocus } from './prompt-focus';

  const props: ConsoleProps = $props();
  const view = new ConsoleView(() => props);

  // It listens in the capture phase, as the editor would insert a line for these keys.
  function onkeydowncapture(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey) || !view.language) return;
    // Other text fields and dialogs keep their keys.
    if (event.target instanceof Element && event.target.closest('textarea, dialog')) return;
    event.preventDefault();
    event.stopPropagation();
    allowPromptFocus();
    view.run();
  }

  function runOrStop({ detail: clicks }: MouseEvent): void {
    // The second click of a double click would undo the first.
    if (clicks > 1) return;
    if (view.running) view.send({ type: 'stop' });
    else view.run();
  }
</script>

<svelte:window {onkeydowncapture} />

{#if view.language}
  <Button
    variant={view.running ? 'secondary' : 'primary'}
    icon={view.running ? Square : Play}
    title={view.running ? 'Stop the script' : `Run (${MODIFIER}+Enter)`}
    aria-keyshortcuts={view.running ? undefined : 'Control+Enter Meta+Enter'}
    onclick={runOrStop}
  >
    {view.running ? 'Stop' : 'Run'}
  </Button>
{/if}
