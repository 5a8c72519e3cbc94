<!-- @component Loads a viewer and gives it the space of its parent. If the viewer fails, `fallback` takes its place. -->
<script lang="ts" generics="Props extends ViewerProps">
  import type { Component, Snippet } from 'svelte';
  import Spinner from '../kit/Spinner.svelte';
  import type { Loader } from '../kit/types';
  import { rethrowAsTemporary } from './retry';
  import { ViewerSelection } from './selection/viewer-selection.svelte';
  import type { SelectionSink } from './selection/sink';
  import type { ViewerProps } from './viewer-types';

  interface FrameProps {
    load: Loader<Props>;
    props: Omit<NoInfer<Props>, 'onselect' | 'onfail'> & Pick<ViewerProps, 'place'>;
    sink?: SelectionSink;
    fallback: Snippet<[error: unknown, retry: () => void]>;
  }

  const { load, props, sink, fallback }: FrameProps = $props();

  let failure = $state.raw<{ error: unknown }>();
  let Viewer = $state.raw<Component<Props>>();
  const loader = $derived(load);
  const place = $derived(props.place);
  const selection = new ViewerSelection(() => sink);
  const callbacks: Pick<ViewerProps, 'onselect' | 'onfail'> = {
    onselect: (selected) => selection.report(selected),
    // A viewer may fail while it is drawn, when state must not change.
    onfail: (error) => queueMicrotask(() => (failure ??= { error })),
  };

  $effect.pre(() => selection.goTo(place));

  // An await block may run again at a new revision, which would restart the viewer and lose what is typed in it.
  $effect(() => {
    Viewer = undefined;
    if (failure) return;
    let isWanted = true;
    loader()
      .catch(rethrowAsTemporary)
      .then((module) => isWanted && (Viewer = module.default), callbacks.onfail);
    return () => (isWanted = false);
  });
</script>

{#if failure}
  {@render fallback(failure.error, () => (failure = undefined))}
{:else}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (A region that scrolls needs the keyboard.) -->
  <section
    {@attach (root) => selection.watch(root)}
    aria-label="Preview"
    tabindex="0"
    data-viewer
    class="relative isolate min-h-0 grow basis-0 overflow-auto -outline-offset-2"
  >
    {#if Viewer}
      <svelte:boundary onerror={callbacks.onfail}>
        <Viewer {...props as Props} {...callbacks} />
      </svelte:boundary>
    {:else}
      <div class="grid h-full place-items-center text-muted"><Spinner label="Loading" /></div>
    {/if}
  </section>
{/if}
