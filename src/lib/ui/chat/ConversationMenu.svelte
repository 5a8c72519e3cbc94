<script lang="ts">
  import EllipsisVertical from '@lucide/svelte/icons/ellipsis-vertical';
  import { getFeatures } from '../features.svelte';
  import { idleUntil } from '../kit/actions';
  import IconButton from '../kit/IconButton.svelte';
  import Menu from '../kit/overlays/Menu.svelte';
  import { attempt } from '../kit/toast';
  import { conversationMenu } from '../menus';
  import type { ConversationView } from '../state/view.svelte';

  const { view }: { view: ConversationView } = $props();

  const label = 'Conversation menu';
  const features = getFeatures();
  const rows = $derived(view.app.list.rows);
  const row = $derived($rows?.find(({ id }) => id === view.session.id));
  const preload = (): void => features.preload();
  let open = $state(false);

  /** On an empty first screen the items may not have loaded yet. The menu then opens once they have. */
  function onclick(event: MouseEvent): void {
    if (features.tables.length > 0) return;
    event.preventDefault();
    void attempt(() => idleUntil(features.load()).then(() => (open = true)));
  }
</script>

<Menu {label} items={conversationMenu(features, view, row)} bind:open>
  {#snippet trigger(props)}
    <IconButton
      icon={EllipsisVertical}
      {label}
      {...props}
      {onclick}
      onpointerenter={preload}
      onfocus={preload}
    />
  {/snippet}
</Menu>
