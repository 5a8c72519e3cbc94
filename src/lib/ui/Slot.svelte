<!-- @component Shows what features put in a slot, or `children` while there is nothing. `slots.ts` lists the slots. -->
<script lang="ts" generics="Name extends SlotName">
  import type { Component, Snippet } from 'svelte';
  import { getFeatures } from './features.svelte';
  import Lazy from './kit/Lazy.svelte';
  import type { Loader } from './kit/types';
  import type { SlotName, SlotProps } from './slots';

  const { name, props, children }: { name: Name; props: SlotProps[Name]; children?: Snippet } = $props();

  const features = getFeatures();
  const parts = $derived(features.parts(name).filter(({ when }) => !when || when(props)));
</script>

{#each parts as part (part)}
  {const Ready = ('load' in part ? features.fetched.get(part) : part.component) as
    Component<SlotProps[Name]> | undefined}
  {#if Ready}<Ready {...props} />{:else if 'load' in part}<Lazy
      load={part.load as Loader<SlotProps[Name]>}
      {props}
      quiet
    />{/if}
{:else}
  {@render children?.()}
{/each}
