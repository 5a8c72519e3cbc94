<script lang="ts">
  import { agentOf, profileOf } from '$lib/agent/model-choice';
  import { configOf, overridesOf } from '$lib/domain/config';
  import { configForProfile, type Profile } from '$lib/domain/profiles';
  import { updateMeta } from '$lib/store/conversations/update-meta';
  import Button from '../kit/Button.svelte';
  import { offer } from '../kit/offer';
  import { confirm } from '../kit/overlays/ask';
  import Drawer from '../kit/overlays/Drawer.svelte';
  import Slot from '../Slot.svelte';
  import { getApp } from '../state/app-context';
  import { viewOf, type PanelProps } from '../state/view.svelte';
  import LimitFields from '../usage/LimitFields.svelte';
  import AgentFields from './AgentFields.svelte';
  import ProfileSelect from './ProfileSelect.svelte';

  const { session, onclose }: PanelProps = $props();
  const { store, settings } = getApp();
  const { live } = settings;

  const { meta } = $derived(session.conversation);
  const view = $derived(viewOf(session));
  const profile = $derived(profileOf($meta, $live));
  const overridden = $derived(
    Object.keys(overridesOf($meta)).some((field) => !['profile', 'model', 'members'].includes(field)),
  );

  async function reset(): Promise<void> {
    const message = 'The instructions written for this conversation will be lost.';
    if ($meta.instructions && !(await confirm({ title: 'Reset to the profile?', message, action: 'Reset' })))
      return;
    meta.update(configForProfile(profile, $meta));
  }

  /** Switches profile. The user's own instructions stay if neither profile has any, and otherwise Undo restores them. */
  function choose(next: Profile): void {
    const before = configOf($meta);
    const written = (before.instructions !== profile.instructions && before.instructions) || undefined;
    const kept = profile.instructions || next.instructions ? undefined : written;
    const { id } = session;
    if (written && !kept) {
      const message = `The instructions written for this conversation gave way to the profile “${next.name}”.`;
      offer({ message, label: 'Undo', onselect: () => updateMeta(store, id, before) });
    }
    meta.update({ ...configForProfile(next, before), instructions: kept });
  }
</script>

<Drawer title="Chat Settings" {onclose}>
  <div class="divide-y px-4 *:space-y-4 *:py-4">
    <section>
      <ProfileSelect
        value={profile.id}
        hint="Changes below apply to this conversation alone."
        onchange={choose}
      />
      <AgentFields
        value={{ ...agentOf($meta, $live), model: view.model }}
        base={profile}
        onchange={(changes) => meta.update(changes)}
      />
      <div class="flex gap-2">
        <Button disabled={!overridden} onclick={reset}>Reset to the profile</Button>
        <Button variant="ghost" href="#/settings/profiles" onclick={onclose}>Manage profiles</Button>
      </div>
    </section>
    <section><Slot name="chatSettings" props={{ view, session }} /></section>
    {#if $meta.parent === undefined}
      <section>
        <LimitFields
          legend="Spending limit"
          value={$meta.limit}
          fallback={$live.preferences.value.conversationLimit}
          onchange={(limit) => meta.update({ limit, limitFrom: undefined })}
        />
      </section>
    {/if}
  </div>
</Drawer>
