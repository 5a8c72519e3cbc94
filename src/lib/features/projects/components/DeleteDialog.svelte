<script lang="ts">
  import Button from '$lib/ui/kit/Button.svelte';
  import { formatCount } from '$lib/ui/kit/format';
  import Dialog from '$lib/ui/kit/overlays/Dialog.svelte';

  const {
    name,
    count,
    scope,
    onanswer,
  }: { name: string; count: number; scope: string; onanswer: (choice?: 'keep' | 'delete') => void } =
    $props();
</script>

<Dialog title="Delete “{name}”?" size="sm" onclose={() => onanswer()}>
  <p>
    Its instructions and shared files are deleted for good.
    {#if count > 0}What should become of its {formatCount(count, 'conversation')}?{/if}
  </p>
  {#if count > 0}
    <dl class="mt-3 space-y-2">
      <div>
        <dt class="font-medium">Keep conversations</dt>
        <dd class="text-muted">
          Messages and each conversation’s own files stay, with what they quote of the project’s.
        </dd>
      </div>
      <div>
        <dt class="font-medium">Delete all</dt>
        <dd class="text-muted">{scope}</dd>
      </div>
    </dl>
  {/if}
  {#snippet footer()}
    <Button variant="ghost" onclick={() => onanswer()}>Cancel</Button>
    {#if count > 0}<Button onclick={() => onanswer('keep')}>Keep conversations</Button>{/if}
    <Button variant="danger" onclick={() => onanswer('delete')}>{count > 0 ? 'Delete all' : 'Delete'}</Button>
  {/snippet}
</Dialog>
