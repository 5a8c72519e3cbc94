<!-- @component Renders a component that is fetched on demand. A crash inside it stays inside it. -->
<script lang="ts" generics="P extends object">
  import type { Component } from 'svelte';
  import { messageOf } from '$lib/base/errors';
  import Button from './Button.svelte';
  import Notice from './Notice.svelte';
  import Spinner from './Spinner.svelte';

  interface Props {
    load: () => Promise<{ default: Component<P> }>;
    props?: NoInfer<P>;
    /** Shows nothing while loading; for dialogs and small controls. */
    quiet?: boolean;
  }

  const { load, props, quiet = false }: Props = $props();
  const loader = $derived(load);
</script>

{#snippet failure(title: string, error: unknown, action: string, retry: () => void)}
  <Notice kind="error" {title} class="m-3">
    {messageOf(error)}
    {#snippet actions()}<Button size="sm" onclick={retry}>{action}</Button>{/snippet}
  </Notice>
{/snippet}

{#await loader()}
  {#if !quiet}<div class="grid h-full grow place-items-center p-6 text-muted">
      <Spinner label="Loading" />
    </div>{/if}
{:then { default: Loaded }}
  <svelte:boundary onerror={(error) => reportError(error)}>
    <Loaded {...props as P} />
    {#snippet failed(error, reset)}
      {@render failure('This part of Easel stopped working.', error, 'Try again', reset)}
    {/snippet}
  </svelte:boundary>
{:catch error}
  {@render failure('This part of Easel could not be loaded.', error, 'Reload', () => location.reload())}
{/await}
