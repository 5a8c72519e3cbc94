<!-- @component Says, above every other page, that an automation waits for the user. -->
<script lang="ts">
  import { page } from '$app/state';
  import { automationName } from '$lib/domain/automations';
  import { listNames } from '$lib/features/sync/components/wording';
  import Button from '$lib/ui/kit/Button.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import { getApp } from '$lib/ui/state/app-context';
  import { Unaccepted } from './unaccepted.svelte';

  const unaccepted = new Unaccepted(getApp());
</script>

{#if unaccepted.list.length > 0 && page.route.id !== '/automations'}
  <section aria-label="Automations that wait">
    <Notice kind="warning" banner class="py-1.5!">
      {unaccepted.list.length > 1 ? 'Automations wait' : 'An automation waits'} for your acceptance: {listNames(
        unaccepted.list.map(automationName),
      )}
      {#snippet actions()}<Button size="sm" href="#/automations">Show automations</Button>{/snippet}
    </Notice>
  </section>
{/if}
