<script lang="ts">
  import type { ChatProps } from '$lib/ui/slots';
  import { getApp } from '$lib/ui/state/app-context';
  import CheckoutBar from './CheckoutBar.svelte';

  const { view, session }: ChatProps = $props();
  const app = getApp();
</script>

<CheckoutBar {app} workspace={session.workspace} {view} />
