<script lang="ts">
  import { modelFor, teamOf, withMember } from '$lib/agent/members';
  import { handleOf, handlesOf } from '$lib/domain/teams';
  import type { Session } from '$lib/workspace/session';
  import Button from '../kit/Button.svelte';
  import Checkbox from '../kit/fields/Checkbox.svelte';
  import NumberField from '../kit/fields/NumberField.svelte';
  import { checkDialogFields } from '../kit/fields/validity';
  import Dialog from '../kit/overlays/Dialog.svelte';
  import { viewOf } from '../state/view.svelte';

  const { session, onclose }: { session: Session; onclose: () => void } = $props();

  const view = $derived(viewOf(session));
  const { profiles, preferences } = $derived(view.app.settings);
  const team = $derived(teamOf(view.meta, view.settings));
  const handles = $derived(handlesOf(team));

  function include(id: string, included: boolean): void {
    session.conversation.meta.update(withMember(id, included, view.meta, view.settings));
  }
</script>

<Dialog
  title="Team"
  description="Address one agent with its @name, or everyone with @all. Otherwise the coordinator answers."
  {onclose}
>
  <ul class="mb-4 divide-y">
    {#each $profiles as profile (profile.id)}
      {const leads = $derived(profile.id === team[0].id)}
      {const handle = $derived(handles.get(profile.id))}
      {const model = $derived(
        handle ? modelFor(profile, view.meta, view.settings) : (profile.model ?? view.model),
      )}
      <li class="flex min-h-10 items-center justify-between gap-3">
        <Checkbox
          label={profile.name}
          disabled={leads}
          checked={handle !== undefined}
          onchange={(included) => include(profile.id, included)}
        />
        <span class="truncate text-xs text-muted">
          {leads ? 'Coordinator · ' : ''}@{handle ?? handleOf(profile)} · {model?.model ?? 'no model'}
        </span>
      </li>
    {/each}
  </ul>
  <NumberField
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
    <Button variant="primary" onclick={(event) => checkDialogFields(event.currentTarget) && onclose()}>
      Done
    </Button>
  {/snippet}
</Dialog>
