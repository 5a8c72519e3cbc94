<!-- @component Asks whether to keep the files that a run had written when it stopped. It is hidden once answered. -->
<script lang="ts">
  import Button from '$lib/ui/kit/Button.svelte';
  import { formatBytes, formatCount, formatRelativeTime } from '$lib/ui/kit/format';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import { confirm } from '$lib/ui/kit/overlays/ask';
  import { attempt, toast } from '$lib/ui/kit/toast';
  import { UnsavedChanges, type UnsavedChangeSet } from '$lib/workspace/scripts/unsaved-changes';
  import type { Session } from '$lib/workspace/session';

  const { session, id, class: extra }: { session: Session; id: string; class?: string } = $props();

  const MOST_NAMED = 5;
  const unsaved = $derived(UnsavedChanges.of(session));
  const all = $derived(unsaved.all);
  const offer = $derived($all.find((each) => each.id === id));
  let busy = $state(false);

  function describe({ files }: UnsavedChangeSet): string {
    const names = files
      .slice(0, MOST_NAMED)
      .map(({ path, size }) => `${path} (${size === null ? 'will be deleted' : formatBytes(size)})`);
    const more = files.length - names.length;
    return names.join(', ') + (more > 0 ? ` and ${formatCount(more)} more` : '');
  }

  async function keep(): Promise<void> {
    const saved = await unsaved.keep(id);
    if (saved)
      toast(
        [`Kept ${formatCount(saved.changes.length, 'file')}.`, ...saved.notes.slice(0, MOST_NAMED)].join(' '),
      );
  }

  async function discard(): Promise<void> {
    const [from, chosen] = [unsaved, id];
    const question = { title: 'Discard what this run wrote?', message: 'This cannot be undone.' };
    if (await confirm({ ...question, action: 'Discard', danger: true })) await from.discard(chosen);
  }

  async function decide(job: () => Promise<void>): Promise<void> {
    if (busy) return;
    busy = true;
    await attempt(job);
    busy = false;
  }
</script>

{#if offer}
  <Notice title="This run’s files are not in the workspace yet." class={extra}>
    {describe(offer)} · {formatRelativeTime(offer.time)}
    {#snippet actions()}
      <Button onclick={() => decide(discard)}>Discard</Button>
      <Button variant="primary" onclick={() => decide(keep)}>Keep files</Button>
    {/snippet}
  </Notice>
{/if}
