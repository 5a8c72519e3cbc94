<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import { untrack } from 'svelte';
  import { SvelteMap, SvelteSet } from 'svelte/reactivity';
  import { messageOf } from '$lib/domain/errors';
  import { showPage, type ReadFile } from '$lib/sandbox/preview';
  import Button from '$lib/ui/kit/Button.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';

  interface Props {
    path: string;
    html: string;
    read: ReadFile;
    hashOf?: (path: string) => string | undefined;
    start: boolean;
    onrun?: () => void;
    onerror: (message: string) => void;
    onopen: (path: string) => void;
  }

  const { path, html, read, hashOf, start, onrun, onerror, onopen }: Props = $props();

  const MAX_HOSTS = 12;
  const hosts = new SvelteSet<string>();
  const used = new SvelteMap<string, string | undefined>();
  let reloads = $state(0);
  let started = $state(false);
  let allowed = $state.raw<{ html: string; reloads: number }>();
  let failure = $state('');
  // Derived, so that a new revision of the same file does not restart the page.
  const name = $derived(path);
  // The user allowed the page that they saw, and not whatever is written in its place.
  const network = $derived(allowed?.html === html && allowed.reloads === reloads);
  const scripts = $derived(start || started);

  $effect(() => {
    if ([...used].every(([file, hash]) => hashOf?.(file) === hash)) return;
    used.clear();
    reloads++;
  });

  const readAndWatch: ReadFile = (file) => {
    used.set(file, hashOf?.(file));
    return read(file);
  };

  function show(container: HTMLElement): () => void {
    const controller = new AbortController();
    const page = { container, path: name, html, scripts, network, signal: controller.signal };
    untrack(() => {
      onrun?.();
      hosts.clear();
      used.clear();
      failure = '';
      showPage({
        ...page,
        read: readAndWatch,
        onerror,
        onopen,
        onhost: (host) => hosts.size < MAX_HOSTS && hosts.add(host),
      }).catch((error: unknown) => (failure = messageOf(error)));
    });
    return () => controller.abort();
  }
</script>

<div class="flex h-full flex-col">
  {#if failure}
    <Notice kind="error" class="m-2">{failure}</Notice>
  {:else if !scripts && /<script|\son\w+=/i.test(html)}
    <Notice class="m-2">
      This page's scripts have not started.
      {#snippet actions()}
        <Button size="sm" icon={Play} onclick={() => (started = true)}>Run page</Button>
      {/snippet}
    </Notice>
  {:else if hosts.size > 0 && !network}
    <Notice kind="warning" class="m-2" title="This page needs {[...hosts].join(', ')}">
      With the network it can send this workspace's files to any server.
      {#snippet actions()}
        <Button size="sm" onclick={() => (allowed = { html, reloads })}>Allow network</Button>
      {/snippet}
    </Notice>
  {/if}
  {#key reloads}<div class="min-h-0 grow bg-white scheme-light" {@attach show}></div>{/key}
</div>
