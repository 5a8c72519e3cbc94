<script lang="ts">
  import Archive from '@lucide/svelte/icons/archive';
  import Cpu from '@lucide/svelte/icons/cpu';
  import ListFilter from '@lucide/svelte/icons/list-filter';
  import SquareCheck from '@lucide/svelte/icons/square-check';
  import Tag from '@lucide/svelte/icons/tag';
  import Trash from '@lucide/svelte/icons/trash';
  import Menu from '../kit/overlays/Menu.svelte';
  import type { MenuItem } from '../kit/types';
  import { getApp } from '../state/app-context';
  import { tagsOf } from './listing';
  import type { SidebarState } from './sidebar-state.svelte';

  const { sidebar }: { sidebar: SidebarState } = $props();
  const app = getApp();
  const { preferences } = app.settings;

  const { showArchived = false, tag: chosen } = $derived(sidebar.filter);
  const tags = $derived(tagsOf(sidebar.all));

  const items: MenuItem[] = $derived([
    {
      label: 'Show archived',
      icon: Archive,
      checked: showArchived,
      onselect: () => sidebar.setFilter({ showArchived: !showArchived }),
    },
    {
      label: 'Tags',
      icon: Tag,
      checked: $preferences.showTags,
      onselect: () => preferences.update({ showTags: !$preferences.showTags }),
    },
    {
      label: 'Model names',
      icon: Cpu,
      checked: $preferences.showModels,
      onselect: () => preferences.update({ showModels: !$preferences.showModels }),
    },
    ...sidebar.listFilters.flatMap(({ items }) =>
      items(sidebar.all, sidebar.filter, (filter) => sidebar.setFilter(filter)),
    ),
    tags.length > 0 && { heading: 'Only this tag' },
    ...tags.map((tag) => ({
      label: tag,
      radio: true,
      checked: tag === chosen,
      onselect: () => sidebar.setFilter({ tag: tag === chosen ? undefined : tag }),
    })),
    { separator: true },
    {
      label: 'Select several',
      icon: SquareCheck,
      disabled: sidebar.shown.length === 0,
      onselect: () => sidebar.select([]),
    },
    {
      label: 'Delete all',
      icon: Trash,
      danger: true,
      disabled: sidebar.all.length === 0,
      onselect: async () => (await import('./organise')).removeAll(app),
    },
  ]);
</script>

<Menu
  label="Filter"
  icon={ListFilter}
  size="sm"
  align="start"
  class={{
    'text-accent!': showArchived || sidebar.listFilters.some(({ isActive }) => isActive(sidebar.filter)),
  }}
  {items}
/>
