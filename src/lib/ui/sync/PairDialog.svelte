<script lang="ts">
  import { encode } from 'uqr';
  import { bucketUrl } from '$lib/transfer/sync/access';
  import { isLoopback } from '$lib/transfer/sync/bucket-errors';
  import type { Invitation } from '$lib/transfer/sync/config';
  import { pairingLink } from '$lib/transfer/sync/pairing';
  import CopyButton from '../kit/CopyButton.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import Notice from '../kit/Notice.svelte';
  import TextField from '../kit/TextField.svelte';

  const { invitation, onanswer }: { invitation: Invitation; onanswer: () => void } = $props();

  const link = $derived(pairingLink(location.origin + location.pathname, invitation));
  const { size, data } = $derived(encode(link, { border: 4 }));
  const squares = $derived(
    data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ''))).join(''),
  );
</script>

<Dialog
  title="Pair a device"
  description="Scan the code with the other device, or open the link there."
  onclose={onanswer}
>
  <div class="space-y-4">
    <Notice kind="warning">
      This code grants full access to all your conversations and files, and to the bucket. Show it to your own
      devices alone.
    </Notice>
    <svg
      role="img"
      aria-label="QR code of the pairing link"
      viewBox="0 0 {size} {size}"
      shape-rendering="crispEdges"
      class="mx-auto size-72 max-w-full rounded-xl bg-white"
    >
      <path d={squares} fill="black" />
    </svg>
    <div class="flex items-end gap-1">
      <TextField
        label="Pairing link"
        class="grow"
        readonly
        value={link}
        onfocus={(event) => event.currentTarget.select()}
      />
      <CopyButton text={link} label="Copy the link" size="md" />
    </div>
    {#if isLoopback(bucketUrl(invitation.access).hostname)}
      <p class="text-xs text-muted">
        The bucket’s address works on this computer alone, so a phone cannot reach it.
      </p>
    {:else if isLoopback(location.hostname)}
      <p class="text-xs text-muted">
        Easel’s address works on this computer alone. Open a hosted Easel on the phone, and paste the link in
        Settings › Sync.
      </p>
    {/if}
  </div>
</Dialog>
