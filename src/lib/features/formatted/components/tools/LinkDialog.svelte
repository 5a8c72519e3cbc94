<!-- @component Asks for a link's address. An empty answer removes the link. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { grammar } from '$lib/markdown/grammar';
  import Button from '$lib/ui/kit/Button.svelte';
  import TextField from '$lib/ui/kit/fields/TextField.svelte';
  import Dialog from '$lib/ui/kit/overlays/Dialog.svelte';
  import { completeAddress } from '../../commands/links';

  const { address, onanswer }: { address: string | undefined; onanswer: (address?: string) => void } =
    $props();

  const isNew = $derived(address === undefined);
  let typed = $state(untrack(() => address ?? ''));
  let error = $state<string>();

  function submit(): void {
    const complete = completeAddress(typed.trim());
    if (!complete) return;
    if (grammar.validateLink(complete)) onanswer(complete);
    else error = 'A link can lead to a web address, an email address, a file or a #heading.';
  }
</script>

<Dialog size="sm" title={isNew ? 'Add link' : 'Edit link'} onclose={() => onanswer()}>
  <TextField
    label="Address"
    placeholder="https://example.com"
    inputmode="url"
    autocapitalize="off"
    {error}
    bind:value={typed}
    onenter={submit}
    onfocus={(event) => event.currentTarget.select()}
  />
  {#snippet footer()}
    {#if !isNew}<Button variant="ghost" class="me-auto" onclick={() => onanswer('')}>Remove link</Button>{/if}
    <Button onclick={() => onanswer()}>Cancel</Button>
    <Button variant="primary" disabled={!typed.trim()} onclick={submit}>{isNew ? 'Add' : 'Save'}</Button>
  {/snippet}
</Dialog>
