<!-- @component Makes a pairing link. It stays good after the dialog is closed, so that it can be pasted later. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { openBucket } from '$lib/sync/backends/backends';
  import { isLoopback } from '$lib/sync/bucket/loopback';
  import { createInvitation, deleteInvitation, watchInvitation } from '$lib/sync/pairing/invitations';
  import { pairingLink, type PairingLink } from '$lib/sync/pairing/pairing-link';
  import type { Sync } from '$lib/sync/sync';
  import Button from '$lib/ui/kit/Button.svelte';
  import CopyButton from '$lib/ui/kit/CopyButton.svelte';
  import TextField from '$lib/ui/kit/fields/TextField.svelte';
  import { Job } from '$lib/ui/kit/job.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import Dialog from '$lib/ui/kit/overlays/Dialog.svelte';
  import Spinner from '$lib/ui/kit/Spinner.svelte';
  import BucketFailure from './BucketFailure.svelte';
  import QrCode from './QrCode.svelte';

  const ENDINGS = {
    gone: 'The link has been used, and no longer works.',
    expired: 'The link has expired.',
    withdrawn: 'The link is withdrawn, and no longer works.',
  };

  const { sync, onanswer }: { sync: () => Sync; onanswer: () => void } = $props();

  const { access } = $derived(sync().config);
  const job = new Job();
  let open = $state.raw<PairingLink>();
  let ending = $state<keyof typeof ENDINGS>();
  const link = $derived(open ? pairingLink(location.origin + location.pathname, open) : '');

  function make(): void {
    ending = undefined;
    void job.run(async () => {
      open = await createInvitation(sync().config);
      sync().noteInvitation();
    });
  }

  function withdraw(shown: PairingLink): Promise<void> {
    return job.run(async () => {
      await deleteInvitation(access, shown);
      [open, ending] = [undefined, 'withdrawn'];
    });
  }

  onMount(make);

  $effect(() => {
    if (!open) return;
    const watch = new AbortController();
    void watchInvitation(access, open, watch.signal).then((how) => {
      if (!how || watch.signal.aborted) return;
      [open, ending] = [undefined, how];
      sync().poll();
    });
    return () => watch.abort();
  });
</script>

<Dialog
  title="Pair a device"
  description="Scan the code with the other device, or open the link there."
  onclose={onanswer}
>
  <div class="space-y-4">
    {#if open}
      <Notice kind="warning">
        It works once, within ten minutes. The device that uses it gets full access to all your conversations
        and files, and to the bucket, so show it to your own devices alone.
      </Notice>
      <QrCode text={link} label="QR code of the pairing link" />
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
      {#if isLoopback(openBucket(access).url.hostname)}
        <p class="text-xs text-muted">
          The bucket’s address works on this computer alone, so a phone cannot reach it.
        </p>
      {:else if isLoopback(location.hostname)}
        <p class="text-xs text-muted">
          Easel’s address works on this computer alone. Open a hosted Easel on the phone, and paste the link
          in Settings › Sync.
        </p>
      {/if}
    {:else if ending}
      <Notice>{ENDINGS[ending]}</Notice>
    {:else if !job.error}
      <div class="grid h-72 place-items-center"><Spinner label="Making a link" /></div>
    {/if}
    {#if job.error}<BucketFailure message={job.error} cause={job.cause} />{/if}
  </div>
  {#snippet footer()}
    <Button busy={job.busy && !!open} disabled={job.busy} onclick={() => (open ? withdraw(open) : make())}>
      {open || job.busy ? 'Withdraw the link' : 'Make a new link'}
    </Button>
    <Button variant="primary" onclick={() => onanswer()}>Done</Button>
  {/snippet}
</Dialog>
