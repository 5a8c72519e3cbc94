<!-- @component Warns that a new conversation has no model because its profile's provider was removed. -->
<script lang="ts">
  import { profileWithMissingModel, whyNoModel } from '$lib/agent/missing-model';
  import Notice from '../kit/Notice.svelte';
  import type { ConversationView } from '../state/view.svelte';
  import RepairProfile from './RepairProfile.svelte';

  const { view }: { view: ConversationView } = $props();

  const profile = $derived(profileWithMissingModel(view.meta, view.settings));
</script>

{#if profile}
  <Notice kind="warning">
    {whyNoModel(view.meta, view.settings)}
    {#snippet actions()}<RepairProfile {profile} />{/snippet}
  </Notice>
{/if}
