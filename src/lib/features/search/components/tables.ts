import RefreshCw from '@lucide/svelte/icons/refresh-cw';
import TextSearch from '@lucide/svelte/icons/text-search';
import type { UiTables } from '$lib/ui/feature';
import { toast } from '$lib/ui/kit/toast';
import type { AppProps } from '$lib/ui/slots';
import { openFind } from './find-requests';

async function rebuildIndex({ app }: AppProps): Promise<void> {
  const search = (await import('./search-of')).searchOf(app);
  toast('Rebuilding the search index…');
  await search.rebuild();
  const { error } = search.state.value;
  if (error) throw new Error(error);
  toast('The search index is rebuilt.');
}

export default {
  commands: [{ order: 60, label: 'Rebuild the search index', icon: RefreshCw, run: rebuildIndex }],
  conversationMenu: [
    {
      group: 'content',
      order: 30,
      label: 'Find in conversation',
      icon: TextSearch,
      when: (_, row) => !!row,
      run: (view) => openFind(view),
    },
  ],
} satisfies UiTables;
