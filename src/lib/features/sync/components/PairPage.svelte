<!-- @component Where a pairing link leads. Nothing is sent anywhere, and the link is not used up, until the user agrees. -->
<script lang="ts">
  import { goto } from '$app/navigation';
  import { DeadLink } from '$lib/sync/pairing/invitations';
  import { readPairingLink, type PairingLink } from '$lib/sync/pairing/pairing-link';
  import { joinByLink } from '$lib/sync/setup';
  import Button from '$lib/ui/kit/Button.svelte';
  import TextField from '$lib/ui/kit/fields/TextField.svelte';
  import { Job } from '$lib/ui/kit/job.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import { toast } from '$lib/ui/kit/toast';
  import PageHeader from '$lib/ui/page/PageHeader.svelte';
  import { getApp } from '$lib/ui/state/app-context';
  import BucketFailure from './BucketFailure.svelte';
  import { NAME_LENGTH, suggestName } from './device-name';

  const { code }: { code: string } = $props();

  const { sync, list } = getApp();
  const { rows } = list;
  const job = new Job();
  const reading = $derived(Promise.resolve(code).then(readPairingLink));
  const { current } = sync;
  // A device that was removed keeps its name.
  const suggested = $derived($current?.config.name ?? suggestName());
  let name = $derived(suggested);

  function connect(link: PairingLink): void {
    if (job.busy) return;
    void job.run(async () => {
      await joinByLink(sync, link, name.trim() || suggested);
      toast('Paired. Your conversations are on their way.');
      await goto('#/', { replaceState: true });
    });
  }
</script>

<PageHeader title="Pair this device" />
<div class="min-h-0 grow overflow-y-auto px-4 pt-6 pb-10 phone:pt-1">
  <div class="mx-auto w-full max-w-xl space-y-4">
    {#await reading then link}
      <p class="wrap-anywhere">
        This link syncs Easel with the bucket <strong>{link.bucket}</strong> at
        <strong>{link.url.host}</strong>.
      </p>
      <Notice kind="warning" title="Connect only if you made this link yourself.">
        Whoever made it can read and change all your conversations, files and settings{$rows?.length
          ? ', those already here too'
          : ''}. They cannot read your API keys.
      </Notice>
      <TextField
        label="Name of this device"
        maxlength={NAME_LENGTH}
        data-unsaved={(name !== suggested && !job.busy) || undefined}
        bind:value={name}
        onenter={() => connect(link)}
      />
      {#if job.error}<BucketFailure message={job.error} cause={job.cause} />{/if}
      <div class="flex gap-2">
        {#if job.error && job.cause instanceof DeadLink}
          <Button variant="primary" href="#/settings/sync">Paste a link</Button>
        {:else}
          <Button variant="primary" busy={job.busy} onclick={() => connect(link)}>Connect</Button>
        {/if}
        <Button variant="ghost" href="#/">Cancel</Button>
      </div>
    {:catch error}
      <Notice kind="error">{(error as Error).message}</Notice>
      <Button href="#/settings/sync">Paste a link</Button>
    {/await}
  </div>
</div>
