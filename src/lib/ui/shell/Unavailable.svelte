<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Download from '@lucide/svelte/icons/download';
  import SearchX from '@lucide/svelte/icons/search-x';
  import { toBase64 } from '$lib/base/bytes';
  import { conversationDoc } from '$lib/store/documents/document-ids';
  import Button from '../kit/Button.svelte';
  import { download } from '../kit/download';
  import EmptyState from '../kit/EmptyState.svelte';
  import { attempt } from '../kit/toast';
  import PageHeader from '../page/PageHeader.svelte';
  import { getApp } from '../state/app-context';

  /** Without a `failure`, the conversation is not stored here at all. */
  const { id, failure }: { id: string; failure?: string } = $props();
  const { store } = getApp();

  async function downloadRaw(): Promise<void> {
    const { rawUpdates } = await import('$lib/backup/redaction/raw-updates');
    const updates = (await rawUpdates(store, conversationDoc(id))).map(toBase64);
    download(
      `conversation-${id}-raw.json`,
      new Blob([JSON.stringify({ id, encoding: 'Yjs updates in base64', updates })]),
    );
  }
</script>

<PageHeader title="Conversation" />
{#if failure}
  <EmptyState icon={CircleAlert} title="This conversation could not be loaded">
    {failure} Your other conversations are not affected.
    {#snippet actions()}<Button icon={Download} onclick={() => attempt(downloadRaw)}>
        Download raw data
      </Button>{/snippet}
  </EmptyState>
{:else}
  <EmptyState icon={SearchX} title="This conversation is not in this browser">
    It was deleted, or it was made in another browser. A link alone does not carry a conversation.
    {#snippet actions()}<Button variant="primary" href="#/">Start a conversation</Button>{/snippet}
  </EmptyState>
{/if}
