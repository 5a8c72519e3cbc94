<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Button from '$lib/ui/kit/Button.svelte';
  import Dialog from '$lib/ui/kit/overlays/Dialog.svelte';
  import { NewPassphrase } from './new-passphrase.svelte';
  import PassphraseFields from './PassphraseFields.svelte';

  const { whole, onanswer }: { whole: boolean; onanswer: (passphrase?: NewPassphrase) => void } = $props();

  const passphrase = new NewPassphrase();

  function submit(): void {
    if (passphrase.validate()) onanswer(passphrase);
  }
</script>

<Dialog
  title={whole ? 'Back up everything' : 'Export as a backup'}
  description={whole
    ? 'One zip of your conversations, files and settings. The keys stored on this device are left out, and blanked out where they are quoted.'
    : 'One zip with every branch, file and revision, which Easel can import. Deleted files and the keys stored on this device are left out.'}
  size="sm"
  onclose={() => onanswer()}
>
  <div class="space-y-4"><PassphraseFields {passphrase} onsubmit={submit} /></div>
  {#snippet footer()}
    <Button onclick={() => onanswer()}>Cancel</Button>
    <Button variant="primary" icon={Download} onclick={submit}>Download</Button>
  {/snippet}
</Dialog>
