<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import { onDestroy, untrack } from 'svelte';
  import { LivePage } from '$lib/workspace/preview/live-page';
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import { attempt } from '../kit/toast';
  import NetworkRequest from './NetworkRequest.svelte';
  import RedirectRequest from './RedirectRequest.svelte';
  import type { TextViewerProps } from './viewer-types';

  const { source, path, text, start, onrun, onerror, onopen }: TextViewerProps = $props();

  const page = untrack(() => new LivePage(source, { onrun, onlog: ({ text }) => onerror(text), onopen }));
  const status = page.state;
  let started = $state(false);
  // Derived, so that a new revision of the same file does not restart the page.
  const name = $derived(path);
  const html = $derived(text);
  const scripts = $derived(start || started);

  onDestroy(() => page.close());

  function show(container: HTMLElement): void {
    const content = { container, path: name, html, scripts };
    untrack(() => page.show(content));
  }

  async function allow(): Promise<void> {
    await page.allow();
    started = true;
  }
</script>

<div class="flex h-full flex-col">
  {#if $status.failure}
    <Notice kind="error" class="m-2">{$status.failure}</Notice>
  {:else if !$status.held && !scripts && /<script|\son\w+=/i.test(html)}
    <Notice class="m-2">
      This page's scripts have not started.
      {#snippet actions()}
        <Button size="sm" icon={Play} onclick={() => (started = true)}>Run page</Button>
      {/snippet}
    </Notice>
  {:else if $status.held || $status.wanted.size > 0}
    <NetworkRequest
      held={$status.held}
      wanted={$status.wanted}
      changed={$status.changed}
      onallow={() => attempt(allow)}
    />
  {:else if $status.redirecting}
    <RedirectRequest from={$status.redirecting} onallow={(host) => page.allowHost(host)} />
  {/if}
  <div class={['min-h-0 grow scheme-light', !$status.held && 'bg-white']} {@attach show}></div>
</div>
