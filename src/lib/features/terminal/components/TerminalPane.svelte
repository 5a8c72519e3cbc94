<!-- @component The terminal, under the canvas's file. On a phone, or with no file, it has the whole pane. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Eraser from '@lucide/svelte/icons/eraser';
  import { untrack } from 'svelte';
  import KeepFiles from '$lib/features/run-code/components/KeepFiles.svelte';
  import NetworkSwitch from '$lib/features/run-code/components/NetworkSwitch.svelte';
  import RunStatus from '$lib/features/run-code/components/RunStatus.svelte';
  import PaneHeader from '$lib/ui/canvas/PaneHeader.svelte';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import { phone } from '$lib/ui/kit/media';
  import Splitter from '$lib/ui/kit/Splitter.svelte';
  import type { ChatProps } from '$lib/ui/slots';
  import { UnsavedChanges } from '$lib/workspace/scripts/unsaved-changes';
  import { terminalOf } from '../terminals';
  import CommandLine from './CommandLine.svelte';
  import HostQuestion from './HostQuestion.svelte';
  import Scrollback from './Scrollback.svelte';
  import { hide, showRequests } from './shown';

  const { view, session }: ChatProps = $props();
  const { local } = $derived(view.app);
  const terminal = $derived(terminalOf(view.app, session));
  const current = $derived(terminal.state);
  const unsaved = $derived(UnsavedChanges.of(session).all);
  const fills = $derived(phone.current || !(view.canvas ?? view.run?.streamingFile));
  let height = $derived(local.get('terminal-height', 300));
  let line = $state<CommandLine>();

  function resize(size: number): void {
    height = size;
    local.set('terminal-height', size);
  }

  $effect(() => {
    const shown = terminal;
    // A failure is met again, and shown, by the first command.
    untrack(() => shown.prepare()).catch(() => undefined);
  });

  $effect(() => {
    const request = showRequests.get(view);
    if (!request?.wantsFocus || !line) return;
    request.wantsFocus = false;
    // A dialog or a menu that has just closed first gives the focus back to its button.
    line.focus();
    requestAnimationFrame(() => line?.focus());
  });

  // Where it has the whole pane, closing the pane closes it. On a phone it would otherwise cover the next file.
  $effect(() => {
    const shown = view;
    return () => (phone.current || !shown.canvas) && showRequests.set(shown, undefined);
  });
</script>

{#snippet title()}
  <h2 class={['font-semibold', fills && 'px-2 phone:ps-0']}>Terminal</h2>
  <!-- A command that ends at once never shows that it runs. -->
  {#if $current.run}<div class="min-w-0 animate-[appear_0s_200ms_backwards] text-xs">
      <RunStatus state={$current.run} />
    </div>{/if}
{/snippet}

{#snippet actions()}
  <NetworkSwitch compact />
  <IconButton
    size={fills ? 'md' : 'sm'}
    icon={Eraser}
    label="Clear terminal"
    onclick={() => terminal.clear()}
  />
  {#if view.canvas}
    <IconButton
      size={fills ? 'md' : 'sm'}
      icon={ChevronDown}
      label="Hide terminal"
      onclick={() => hide(view)}
    />
  {/if}
{/snippet}

{#if !fills}
  <Splitter label="Terminal height" bind:size={() => height, resize} min={140} max={700} pane="below" />
{/if}
<section
  aria-label="Terminal"
  data-terminal
  data-fills-pane={fills ? '' : undefined}
  class={['flex min-h-min flex-col [font-variant-ligatures:none]', fills ? 'grow' : 'max-h-[70dvh] bg-side']}
  style:height={fills ? undefined : `${height}px`}
>
  {#if fills}
    <PaneHeader {view} {actions}>{@render title()}</PaneHeader>
  {:else}
    <div class="flex min-h-9 shrink-0 items-center gap-2 ps-4 pe-2 text-xs">
      {@render title()}
      <span class="grow"></span>
      {@render actions()}
    </div>
  {/if}
  {#key terminal}
    <Scrollback {terminal} {view} class={fills ? 'pt-3' : ''} onfocusline={() => line?.focus()} />
    {#if $current.run?.networkQuestion}
      <HostQuestion {terminal} host={$current.run.networkQuestion} onanswer={() => line?.focus()} />
    {/if}
    <div class="max-h-40 shrink-0 overflow-y-auto">
      {#each $unsaved.filter(({ script }) => script === 'terminal') as { id } (id)}
        <KeepFiles {session} {id} class="mx-3 mb-2" />
      {/each}
    </div>
    <CommandLine bind:this={line} {terminal} {view} />
  {/key}
</section>

<style>
  @keyframes -global-appear {
    from {
      opacity: 0;
    }
  }
</style>
