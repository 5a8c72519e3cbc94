<script lang="ts">
  import { goto } from '$app/navigation';
  import { page } from '$app/state';
  import PairPage from '$lib/features/sync/components/PairPage.svelte';

  let code = $state(page.params.code ?? '');

  // The link leaves the address bar and this tab's history at once, whether or not the user connects.
  $effect(() => {
    if (!page.params.code) return;
    code = page.params.code;
    void goto('#/pair', { replaceState: true });
  });
</script>

{#key code}<PairPage {code} />{/key}
