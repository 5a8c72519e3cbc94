<!-- @component Shows all that an automation would do, before the user lets it run on this device. -->
<script lang="ts">
  import type { Automation } from '$lib/domain/automations';
  import { accept } from '$lib/store/device/accepted-automations';
  import Button from '$lib/ui/kit/Button.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import { getApp } from '$lib/ui/state/app-context';

  const { automation, ondecline }: { automation: Automation; ondecline: () => void } = $props();

  const { store, settings } = getApp();
  const { profiles, projects } = settings;
  const agent = $derived($profiles.find(({ id }) => id === automation.profile)?.name ?? 'Default');
  const project = $derived($projects.find(({ id }) => id === automation.project)?.name ?? 'None');
</script>

<div class="basis-full overflow-hidden rounded-xl border bg-raised">
  <p class="px-3.5 py-3 text-muted">
    Another device made or changed this automation, or you revoked its consent. Once you accept it, it runs
    here with this device’s keys.
  </p>
  <div class="border-y bg-side px-3.5 py-2.5">
    <p class="text-xs text-muted">{automation.kind === 'goal' ? 'Objective' : 'Prompt'}</p>
    <p class="wrap-anywhere whitespace-pre-wrap" dir="auto">{automation.text}</p>
  </div>
  <div class="flex flex-wrap items-center justify-end gap-2 p-3">
    <p class="min-w-0 grow text-xs wrap-anywhere text-muted phone:basis-full">
      Agent: {agent} · Project: {project}
    </p>
    <Button onclick={ondecline}>Pause</Button>
    <Button variant="primary" onclick={() => attempt(() => accept(store, automation))}>Accept</Button>
  </div>
</div>
