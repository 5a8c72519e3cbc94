<!-- @component Offers what was written here in a conversation that another device deleted. -->
<script lang="ts">
  import { goto } from '$app/navigation';
  import { excerpt } from '$lib/base/text';
  import { describeRescued, keepRescued } from '$lib/sync/rescue/rescued-work';
  import Button from '$lib/ui/kit/Button.svelte';
  import { formatCount } from '$lib/ui/kit/format';
  import { Job } from '$lib/ui/kit/job.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import { confirm } from '$lib/ui/kit/overlays/ask';
  import { attempt } from '$lib/ui/kit/toast';
  import { getApp } from '$lib/ui/state/app-context';
  import { listNames } from '../wording';

  const { id, more }: { id: string; more: number } = $props();

  const { host, rescued } = getApp().sync;
  const job = new Job();
  // Rescued messages and files can arrive separately, so this runs again whenever `rescued` changes.
  const describing = $derived($rescued && describeRescued(host, id));

  const keep = (): Promise<void> =>
    job.run(() => attempt(async () => goto(`#/c/${await keepRescued(host, id)}`)));

  async function discard(): Promise<void> {
    const message = 'It is on no other device, and cannot be brought back.';
    if (await confirm({ title: 'Discard what you wrote?', message, action: 'Discard', danger: true }))
      await host.store.delete([id]);
  }
</script>

{#await describing then { title, texts, paths }}
  <section aria-label="Work from a deleted conversation">
    <Notice
      kind="warning"
      banner
      title="{title
        ? `“${title}”`
        : 'A project'} was deleted on another device. Your new work in it is still here."
    >
      <p>
        {listNames([...texts.filter(Boolean).map((text) => `“${excerpt(text, 60)}”`), ...paths])}
        {#if more > 0}<span class="text-muted">({formatCount(more, 'other conversation')} too)</span>{/if}
      </p>
      {#snippet actions()}
        <Button size="sm" variant="ghost" disabled={job.busy} onclick={() => attempt(discard)}>
          Discard
        </Button>
        <Button size="sm" variant="primary" busy={job.busy} onclick={keep}>Keep</Button>
      {/snippet}
    </Notice>
  </section>
{/await}
