<script lang="ts">
  import { page } from '$app/state';
  import ConnectPage from '$lib/ui/models/ConnectPage.svelte';

  const query = $derived(page.url.hash.replace(/^[^?]*/, ''));
</script>

{#key query}
  <ConnectPage query={new URLSearchParams(query)} />
{/key}
