<script lang="ts">
  import { teamOf } from '$lib/agent/members';
  import { handleOf } from '$lib/domain/teams';
  import type { Session } from '$lib/workspace/session';
  import { viewOf } from '../chat/view.svelte';
  import Button from '../kit/Button.svelte';
  import Checkbox from '../kit/Checkbox.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import OptionalNumber from '../profiles/OptionalNumber.svelte';

  const { session, onclose }: { session: Session; onclose: () => void } = $props();

  const view = $derived(viewOf(session));
  const { profiles, preferences } = $derived(view.app.settings);
  const [coordinator, ...members] = $derived(teamOf(view.meta, view.settings));

  function include(id: string, included: boolean): void {
    const ids = [
      ...members.map((member) => member.id).filter((other) => other !== id),
      ...(included ? [id] : []),
    ];
    session.conversation.meta.update({ members: ids.length > 0 ? ids : undefined });
  }
</script>

<Dialog
  title="Team"
  description="Address one agent with its @name, or everyone with @all. Otherwise the coordinator answers."
  {onclose}
>
  <ul class="mb-4 divide-y">
    {#each $profiles as profile (profile.id)}
      {const leads = $derived(profile.id === coordinator.id)}
      <li class="flex min-h-10 items-center justify-between gap-3">
        <Checkbox
          label={profile.name}
          disabled={leads}
          checked={leads || members.some(({ id }) => id === profile.id)}
          onchange={(included) => include(profile.id, included)}
        />
        <span class="truncate text-xs text-muted">
          {leads ? 'Coordinator · ' : ''}@{handleOf(profile)} · {(leads ? undefined : profile.model?.model) ??
            view.model?.model ??
            'no model'}
        </span>
      </li>
    {/each}
  </ul>
  <OptionalNumber
    label="Hand-overs before the team stops to ask"
    placeholder={String($preferences.handOverLimit)}
    value={$preferences.handOverLimit}
    whole
    min={0}
    max={100}
    onchange={(handOverLimit) => preferences.update({ handOverLimit })}
  />
  {#snippet footer()}
    <Button variant="ghost" href="#/settings/profiles" onclick={onclose}>Manage profiles</Button>
    <Button variant="primary" onclick={onclose}>Done</Button>
  {/snippet}
</Dialog>
