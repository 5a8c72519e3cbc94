<!-- @component Names the conversation's profile in the composer, and opens Chat Settings. -->
<script lang="ts">
  import SlidersHorizontal from '@lucide/svelte/icons/sliders-horizontal';
  import { profileOf } from '$lib/agent/model-choice';
  import { GENERAL_PROFILE } from '$lib/domain/profiles';
  import type { Session } from '$lib/workspace/session';
  import Button from '../kit/Button.svelte';
  import { viewOf } from '../state/view.svelte';

  const { session }: { session: Session } = $props();

  const view = $derived(viewOf(session));
  const profile = $derived(profileOf(view.meta, view.settings));
</script>

<Button
  variant="ghost"
  icon={SlidersHorizontal}
  aria-label="Chat Settings"
  title="Chat Settings"
  class="@max-sm:hidden"
  onclick={() => view.openPanel(() => import('./ChatSettings.svelte'))}
>
  {#if profile.id !== GENERAL_PROFILE.id}
    <span class="max-w-24 truncate @max-md:hidden">{profile.name}</span>
  {/if}
</Button>
