<!-- @component Asks for the host that a redirect leads to, which browsers hide from the app. -->
<script lang="ts">
  import { messageOf } from '$lib/base/errors';
  import Button from '$lib/ui/kit/Button.svelte';
  import TextField from '$lib/ui/kit/fields/TextField.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';

  const { from, onallow }: { from: string; onallow: (host: string) => Promise<void> } = $props();

  let host = $state('');
  let error = $state('');

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    error = '';
    onallow(host).catch((failure: unknown) => (error = messageOf(failure)));
  }
</script>

<Notice kind="warning" class="m-2" title="{from} redirects to a host that is not allowed">
  The browser does not tell which. If you know it, you can allow it too.
  <form class="mt-2 flex flex-wrap items-start gap-2" onsubmit={submit}>
    <TextField
      class="grow basis-48"
      label="Host"
      hideLabel
      placeholder="cdn.example.com"
      autocapitalize="off"
      spellcheck="false"
      {error}
      bind:value={host}
    />
    <Button type="submit">Allow network</Button>
  </form>
</Notice>
