<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { onDestroy } from 'svelte';
  import { messageOf } from '$lib/domain/errors';
  import { backupName, recordBackup } from '$lib/transfer/backup/history';
  import type { Scope } from '$lib/transfer/backup/scope';
  import { backupBlob, type Data } from '$lib/transfer/backup/write';
  import Button from '../kit/Button.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import { download } from '../kit/download';
  import Notice from '../kit/Notice.svelte';
  import Progress from '../kit/Progress.svelte';
  import { toast } from '../kit/toast';
  import { NewPassphrase } from './new-passphrase.svelte';
  import PassphraseFields from './PassphraseFields.svelte';

  const { data, scope, onanswer }: { data: Data; scope: Scope; onanswer: () => void } = $props();

  const passphrase = new NewPassphrase();
  const abort = new AbortController();
  let busy = $state(false);
  let progress = $state<number>();
  let failure = $state<string>();
  onDestroy(() => abort.abort());

  async function save(): Promise<void> {
    if (!passphrase.validate()) return;
    busy = true;
    failure = progress = undefined;
    try {
      const { blob, seq, damaged } = await backupBlob(data, {
        scope,
        key: await passphrase.key(),
        signal: abort.signal,
        onProgress: (done, total) => (progress = done / total),
      });
      download(backupName(scope === 'all' ? 'backup' : 'export'), blob);
      if (scope === 'all') await recordBackup(data.store, seq);
      if (damaged.length > 0)
        toast(`Left out, being damaged or not on this device: ${damaged.join(', ')}.`, { kind: 'error' });
      onanswer();
    } catch (error) {
      failure = messageOf(error);
    } finally {
      busy = false;
    }
  }
</script>

<Dialog
  title={scope === 'all' ? 'Back up everything' : 'Export as a backup'}
  description={scope === 'all'
    ? 'One zip of your conversations, files and settings. Keys stay on this device.'
    : 'One zip with every branch, file and revision, which Easel can import.'}
  size="sm"
  onclose={() => onanswer()}
>
  <fieldset class="space-y-4" disabled={busy}><PassphraseFields {passphrase} /></fieldset>
  {#if busy}<div class="mt-4"><Progress label="Backup progress" value={progress} /></div>{/if}
  {#if failure}<Notice kind="error" title="The backup could not be made" class="mt-4">{failure}</Notice>{/if}
  {#snippet footer()}
    <Button onclick={() => onanswer()}>Cancel</Button>
    <Button variant="primary" icon={Download} {busy} onclick={save}>Download</Button>
  {/snippet}
</Dialog>
