<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import { backendOf, type BucketAccess } from '$lib/sync/backends/backends';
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

  const initial = untrack(() => saved);
  const { fields, schema } = backendOf(initial);
  const form: Record<string, string | undefined> = $state({
    ...Object.fromEntries(fields.map(({ name }) => [name, ''])),
    ...initial,
  });
  const first = { ...form };
  const job = new Job();
  let testing = $state(false);
  let works = $state(false);

  function test(): Promise<void> {
    [testing, works] = [true, false];
    return job.run(async (signal) => {
      await testConnection(schema.parse(form));
      works = !signal.aborted;
    });
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    [testing, works] = [false, false];
    void job.run(() => onsubmit(schema.parse(form)));
  }
</script>

<form
  class="space-y-4"
  onsubmit={submit}
  oninput={() => (works = false)}
  data-unsaved={differs(form, first) || undefined}
>
  <div class="grid grid-cols-2 gap-x-3 gap-y-4 phone:grid-cols-1">
    {#each fields as { name, label, placeholder, type } (name)}
      <TextField
        {label}
        {placeholder}
        class={type === 'url' ? 'col-span-full' : undefined}
        type={type === 'secret' ? 'password' : undefined}
        inputmode={type === 'url' ? 'url' : undefined}
        autocapitalize="off"
        spellcheck="false"
        bind:value={form[name]}
      />
    {/each}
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
