<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Button from '$lib/ui/kit/Button.svelte';
  import Menu from '$lib/ui/kit/overlays/Menu.svelte';
  import { tagsOf } from '$lib/ui/sidebar/listing';
  import type { SearchFilter } from './scope';
  import type { SearchState } from './search-state.svelte';

  const { search, onchange }: { search: SearchState; onchange: () => void } = $props();

  interface Facet {
    key: keyof SearchFilter;
    name: string;
    any: string;
    choices: { label: string; value: string | boolean }[];
  }

  const facets: Facet[] = $derived([
    {
      key: 'project',
      name: 'Project',
      any: 'Any project',
      choices: search.projects.map(({ id, name }) => ({ label: name, value: id })),
    },
    {
      key: 'tag',
      name: 'Tag',
      any: 'Any tag',
      choices: tagsOf(search.rows).map((tag) => ({ label: tag, value: tag })),
    },
    {
      key: 'archived',
      name: 'Archive',
      any: 'Archived or not',
      choices: [
        { label: 'Not archived', value: false },
        { label: 'Only archived', value: true },
      ],
    },
  ]);

  function choose(key: Facet['key'], value?: string | boolean): void {
    search.filter = { ...search.filter, [key]: value };
    onchange();
  }
</script>

<div role="group" aria-label="Filters" class="flex shrink-0 flex-wrap gap-x-1 border-b px-2 py-1">
  {#each facets.filter(({ choices }) => choices.length > 0) as { key, name, any, choices } (key)}
    {const chosen = $derived(choices.find(({ value }) => value === search.filter[key]))}
    <Menu
      label={name}
      align="start"
      items={[{ label: any, value: undefined }, ...choices].map(({ label, value }) => ({
        label,
        radio: true,
        checked: value === chosen?.value,
        onselect: () => choose(key, value),
      }))}
    >
      {#snippet trigger(props)}
        <Button {...props} size="sm" variant="ghost" aria-label="{name}: {chosen?.label ?? any}">
          <span class={['flex items-center gap-1', chosen ? 'text-accent' : 'text-muted']}>
            <span class="max-w-36 truncate">{chosen?.label ?? any}</span><ChevronDown size={14} />
          </span>
        </Button>
      {/snippet}
    </Menu>
  {/each}
</div>
