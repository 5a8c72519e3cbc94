<script lang="ts">
  import { untrack } from 'svelte';
  import { newId } from '$lib/base/ids';
  import type { Automation } from '$lib/domain/automations';
  import type { SpendingLimit } from '$lib/domain/spending';
  import DeviceChoice from '$lib/features/sync/components/DeviceChoice.svelte';
  import Button from '$lib/ui/kit/Button.svelte';
  import { differs } from '$lib/ui/kit/fields/differs';
  import Segmented from '$lib/ui/kit/fields/Segmented.svelte';
  import Select from '$lib/ui/kit/fields/Select.svelte';
  import Switch from '$lib/ui/kit/fields/Switch.svelte';
  import TextArea from '$lib/ui/kit/fields/TextArea.svelte';
  import TextField from '$lib/ui/kit/fields/TextField.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import Dialog from '$lib/ui/kit/overlays/Dialog.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import type { Choice } from '$lib/ui/kit/types';
  import { getApp } from '$lib/ui/state/app-context';
  import LimitFields from '$lib/ui/usage/LimitFields.svelte';
  import { saveAutomation } from '../edit';
  import { scheduleError } from '../schedule';
  import ScheduleFields from './ScheduleFields.svelte';

  const { automation, onclose }: { automation?: Automation; onclose: () => void } = $props();

  const KINDS: Choice<Automation['kind']>[] = [
    { value: 'prompt', label: 'Prompt' },
    { value: 'goal', label: 'Goal' },
  ];
  const FIRST_LIMIT: SpendingLimit = { cost: 2 };
  const MISSED: Choice<Automation['missed']>[] = [
    { value: 'catch-up', label: 'Catch up once' },
    { value: 'skip', label: 'Skip' },
  ];

  const app = getApp();
  const { settings, store, sync } = app;
  const syncing = sync.current;
  const { automations, preferences, profiles, projects } = settings;
  const formId = $props.id();
  const blank = {
    id: newId(),
    kind: 'prompt',
    text: '',
    schedule: '0 9 * * *',
    missed: 'catch-up',
    device: store.deviceId,
    since: 0,
  } as const;
  const shown = untrack(() => automation);
  const first: Required<Omit<Automation, 'paused' | 'skipped'>> = {
    ...blank,
    name: '',
    profile: '',
    project: '',
    notify: false,
    ...shown,
  };
  const form = $state({ ...first });
  const asksForLimit = automations.value.length === 0 && !preferences.value.dailyLimit;
  let dailyLimit = $state.raw<SpendingLimit | undefined>(FIRST_LIMIT);
  let refused = $state(false);

  function choicesOf(none: string, records: { id: string; name: string }[]): Choice<string>[] {
    return [{ value: '', label: none }, ...records.map(({ id, name }) => ({ value: id, label: name }))];
  }

  async function askToNotify(): Promise<void> {
    refused = form.notify && (await globalThis.Notification?.requestPermission()) !== 'granted';
    if (refused) form.notify = false;
  }

  function save(event: SubmitEvent): void {
    event.preventDefault();
    if (asksForLimit) preferences.update({ dailyLimit });
    const { profile, project, schedule } = form;
    const chosen = {
      profile: profile || undefined,
      project: project || undefined,
      schedule: schedule.trim(),
    };
    void attempt(async () => {
      await saveAutomation(app, { ...form, ...chosen }, shown);
      onclose();
    });
  }
</script>

<Dialog
  title={automation ? 'Edit automation' : 'New automation'}
  description="It runs only while Easel is open on {form.device === store.deviceId
    ? 'this'
    : 'the chosen'} device."
  unsaved={differs(form, first) || dailyLimit !== FIRST_LIMIT}
  {onclose}
>
  <form id={formId} class="flex flex-col gap-4" onsubmit={save}>
    <div class="flex"><Segmented label="Kind" options={KINDS} bind:value={form.kind} /></div>
    <TextArea
      label={form.kind === 'goal' ? 'Objective' : 'Prompt'}
      rows={3}
      required
      bind:value={form.text}
    />
    <TextField label="Name" placeholder="Optional" maxlength={100} bind:value={form.name} />
    <ScheduleFields bind:schedule={form.schedule} />
    <div class="grid grid-cols-3 gap-3 phone:grid-cols-1">
      <Select label="Agent" options={choicesOf('Default', $profiles)} bind:value={form.profile} />
      <Select label="Project" options={choicesOf('None', $projects)} bind:value={form.project} />
      <Select label="Missed runs" options={MISSED} bind:value={form.missed} />
    </div>
    {#if $syncing}<DeviceChoice sync={$syncing} bind:value={form.device} />{/if}
    <Switch
      label="Notify me when a run ends or needs approval"
      bind:checked={form.notify}
      onchange={askToNotify}
    />
    {#if refused}<Notice kind="warning">This browser does not allow Easel to show notifications.</Notice>{/if}
    {#if asksForLimit}
      <div class="border-t pt-4">
        <LimitFields
          legend="Daily spending limit"
          value={dailyLimit}
          onchange={(limit) => (dailyLimit = limit)}
        />
        <p class="mt-1.5 text-xs text-muted">
          Automations spend while you are away. The limit covers everything on this device.
        </p>
      </div>
    {/if}
  </form>
  {#snippet footer()}
    <Button variant="ghost" onclick={onclose}>Cancel</Button>
    <Button
      variant="primary"
      type="submit"
      form={formId}
      disabled={!form.text.trim() || !!scheduleError(form.schedule)}
    >
      Save
    </Button>
  {/snippet}
</Dialog>
