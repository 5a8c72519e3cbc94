<script lang="ts">
  import { getFeatures } from '../features.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import PageHeader from '../page/PageHeader.svelte';

  const { sectionId }: { sectionId?: string } = $props();
  const features = getFeatures();
  const sections = $derived(features.all('settings'));
  const open = $derived(sections.find(({ id }) => id === sectionId) ?? sections[0]);
</script>

<PageHeader title="Settings" />
<div class="@container min-h-0 grow overflow-y-auto">
  <div
    class="mx-auto flex max-w-4xl flex-col gap-x-10 gap-y-5 px-4 pb-10 @2xl:flex-row @2xl:items-start @2xl:px-6 @2xl:pt-6"
  >
    <nav
      aria-label="Settings sections"
      class="grid shrink-0 grid-cols-[repeat(3,auto)] gap-0.5 @2xl:sticky @2xl:top-6 @2xl:w-44 @2xl:grid-cols-1"
    >
      {#each sections as entry (entry.id)}
        <a
          href="#/settings/{entry.id}"
          aria-current={entry === open ? 'page' : undefined}
          data-sveltekit-keepfocus
          class="row"
        >
          <entry.icon class="text-muted" />{entry.title}
        </a>
      {/each}
    </nav>
    <div class="min-w-0 grow">
      {#if open}<Lazy load={open.load} />{/if}
    </div>
  </div>
</div>
