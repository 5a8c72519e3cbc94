<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import { BucketAccess } from '$lib/sync/backends/s3/access';
  import { testConnection } from '$lib/sync/setup';
  import Button from '$lib/ui/kit/Button.svelte';
  import { differs } from '$lib/ui/kit/fields/differs';
  import TextField from '$lib/ui/kit/fields/TextField.svelte';
  import { Job } from '$lib/ui/kit/job.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import BucketFailure from './BucketFailure.svelte';

  interface Props {
    saved?: BucketAccess;
    /** The label of the button that submits. */
    action: string;
    onsubmit: (access: BucketAccess) => Promise<unknown>;
    children?: Snippet;
  }

  const { saved, action, onsubmit, children }: Props = $props();

  const LITERAL = { autocapitalize: 'off', spellcheck: false } as const;

  const form = $state({
    address: '',
    bucket: '',
    region: '',
    keyId: '',
    secretKey: '',
    ...untrack(() => saved),
  });
  const first = { ...form };
  const job = new Job();
  let testing = $state(false);
  let works = $state(false);

  function test(): Promise<void> {
    [testing, works] = [true, false];
    return job.run(async (signal) => {
      await testConnection(BucketAccess.parse(form));
      works = !signal.aborted;
    });
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    [testing, works] = [false, false];
    void job.run(() => onsubmit(BucketAccess.parse(form)));
  }
</script>

<form
  class="space-y-4"
  onsubmit={submit}
  oninput={() => (works = false)}
  data-unsaved={differs(form, first) || undefined}
>
  <TextField
    label="Address"
    placeholder="https://s3.example.com"
    inputmode="url"
    {...LITERAL}
    bind:value={form.address}
  />
  <div class="grid grid-cols-2 gap-x-3 gap-y-4 phone:grid-cols-1">
    <TextField label="Bucket" {...LITERAL} bind:value={form.bucket} />
    <TextField label="Region (optional)" {...LITERAL} bind:value={form.region} />
    <TextField label="Access key ID" {...LITERAL} bind:value={form.keyId} />
    <TextField label="Secret key" type="password" bind:value={form.secretKey} />
  </div>
  {@render children?.()}
  {#if job.error}
    <BucketFailure message={job.error} cause={job.cause} />
  {:else if works}
    <Notice>The connection works: Easel can write, list, read and delete.</Notice>
  {/if}
  <div class="flex flex-wrap gap-2">
    <Button variant="primary" type="submit" busy={job.busy && !testing} disabled={job.busy}>{action}</Button>
    <Button busy={job.busy && testing} disabled={job.busy} onclick={test}>Test connection</Button>
  </div>
</form>
