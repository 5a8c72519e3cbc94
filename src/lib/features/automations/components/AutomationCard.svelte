<script lang="ts">
  import Pause from '@lucide/svelte/icons/pause';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Play from '@lucide/svelte/icons/play';
  import Trash from '@lucide/svelte/icons/trash';
  import { automationName, type Automation } from '$lib/domain/automations';
  import { isAccepted } from '$lib/store/device/accepted-automations';
  import { idleUntil } from '$lib/ui/kit/actions';
  import Button from '$lib/ui/kit/Button.svelte';
  import Chip from '$lib/ui/kit/Chip.svelte';
  import { formatRelativeTime } from '$lib/ui/kit/format';
  import { confirm } from '$lib/ui/kit/overlays/ask';
  import Menu from '$lib/ui/kit/overlays/Menu.svelte';
  import { attempt, toast } from '$lib/ui/kit/toast';
  import { getApp } from '$lib/ui/state/app-context';
  import { resumeAutomation } from '../edit';
  import { launchAutomation } from '../launch';
  import { didNotFinish, lacksProfile } from '../status';
  import AcceptancePanel from './AcceptancePanel.svelte';
  import { describeNextRuns, describeSchedule, describeSkipped } from './describe';

  interface Props {
    automation: Automation;
    /** True if the automation is waiting for the user to accept it before it runs on this device. */
    waits: boolean;
    onedit: () => void;
  }

  const { automation, waits, onedit }: Props = $props();

  const app = getApp();
  const { automations, profiles } = app.settings;
  const { rows } = app.list;
  const { states } = app.runs;

  const name = $derived(automationName(automation));
  const last = $derived($rows?.find((row) => row.automation?.id === automation.id));
  const run = $derived(last && $states.get(last.id));
  const elsewhere = $derived(automation.device !== app.store.deviceId);
  const orphaned = $derived(lacksProfile(automation, $profiles));
  const resting = $derived(elsewhere || orphaned || automation.paused !== undefined);
  const status = $derived.by(() => {
    if (run) return run.approval ? 'Waiting for your approval' : 'Running now';
    if (!last) return undefined;
    return `${didNotFinish(last) ? 'Did not finish' : 'Last ran'} ${formatRelativeTime(last.updatedAt)}`;
  });

  const pause = (): void => automations.put({ ...automation, paused: 'user' });
  // An automation whose profile is gone cannot be resumed, so this opens the form to choose another.
  const resume = (): unknown => (orphaned ? onedit() : resumeAutomation(app, automation));

  async function runNow(): Promise<void> {
    const shown = automation;
    const message = `You have not accepted it on this device, whose keys it would use: ${shown.text}`;
    const question = { title: `Run “${name}” here?`, message, action: 'Run once' };
    if (!(await isAccepted(app.store, shown)) && !(await confirm(question))) return;
    if (!(await idleUntil(launchAutomation(app, shown)))) toast(`${name} is still running.`);
  }

  async function remove(): Promise<void> {
    const message = 'The conversations of its runs stay.';
    if (await confirm({ title: `Delete “${name}”?`, message, action: 'Delete', danger: true }))
      automations.delete(automation.id);
  }
</script>

<li class="flex flex-wrap items-center gap-2 py-3">
  <div class="min-w-0 grow basis-0 space-y-0.5">
    <div class="flex flex-wrap items-center gap-x-2">
      <h2 class="truncate font-medium" dir="auto">{name}</h2>
      {#if orphaned}<Chip tone="danger">Paused: its agent was deleted</Chip>
      {:else if automation.paused === 'failures'}<Chip tone="danger">Paused after three failures</Chip>
      {:else if automation.paused}<Chip>Paused</Chip>
      {:else if elsewhere}<Chip>Runs on another device</Chip>
      {:else if waits}<Chip tone="warning">Waits for acceptance</Chip>{/if}
    </div>
    <p class="text-muted">
      {describeSchedule(automation.schedule)}
      {#if !resting && !waits}{#key last}· Next {describeNextRuns(automation.schedule, 1)}{/key}{/if}
    </p>
    {#if elsewhere && !automation.paused}
      <p class="text-xs text-muted">It runs only once that device has accepted it as it is now.</p>
    {/if}
    {#if last}<a class="link text-xs" href="#/c/{last.id}">{status}</a>{/if}
    {#if automation.skipped}<p class="text-xs text-warning">{describeSkipped(automation.skipped)}</p>{/if}
  </div>
  <Button disabled={!!run || waits} onclick={() => attempt(runNow)}>Run now</Button>
  <Menu
    label="Options for {name}"
    items={[
      { label: 'Edit', icon: Pencil, onselect: onedit },
      resting
        ? { label: elsewhere ? 'Run on this device' : 'Resume', icon: Play, onselect: resume }
        : { label: 'Pause', icon: Pause, onselect: pause },
      { label: 'Delete', icon: Trash, danger: true, onselect: remove },
    ]}
  />
  {#if waits}<AcceptancePanel {automation} ondecline={pause} />{/if}
</li>
