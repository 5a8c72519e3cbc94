<script lang="ts">
  import { recoveryCode } from '$lib/sync/vault/secret';
  import Button from '$lib/ui/kit/Button.svelte';
  import CopyButton from '$lib/ui/kit/CopyButton.svelte';
  import Dialog from '$lib/ui/kit/overlays/Dialog.svelte';

  const {
    secret,
    isNew = false,
    onanswer,
  }: { secret: string; isNew?: boolean; onanswer: () => void } = $props();
  const code = $derived(recoveryCode(secret));
</script>

<Dialog
  title={isNew ? 'Your new recovery code' : 'Your recovery code'}
  description="{isNew
    ? 'It replaces the old code, which no longer works. '
    : ''}If you lose every device, this code and the bucket’s keys bring everything back. Nobody can decrypt the bucket without it, so keep it in a password manager or on paper."
  size="sm"
  onclose={onanswer}
>
  <div class="flex items-start justify-between gap-2 rounded-xl border bg-side py-2.5 ps-4 pe-2">
    <code class="max-w-[21ch] font-mono text-base/7 select-all">{code}</code>
    <CopyButton text={code} label="Copy the recovery code" size="md" />
  </div>
  {#snippet footer()}<Button variant="primary" onclick={() => onanswer()}>Done</Button>{/snippet}
</Dialog>
