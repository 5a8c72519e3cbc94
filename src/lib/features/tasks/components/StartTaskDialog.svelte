<script lang="ts">
  import { newId } from '$lib/base/ids';
  import Button from '$lib/ui/kit/Button.svelte';
  import TextArea from '$lib/ui/kit/fields/TextArea.svelte';
  import TextField from '$lib/ui/kit/fields/TextField.svelte';
  import Dialog from '$lib/ui/kit/overlays/Dialog.svelte';
  import { viewOf, type PanelProps } from '$lib/ui/state/view.svelte';
  import { MAX_STEPS, openTaskOf, parseSteps } from '../model';
  import { Plans } from './plans.svelte';

  const { session, onclose }: PanelProps = $props();

  const view = $derived(viewOf(session));
  const plans = $derived(new Plans(view));
  const open = $derived(openTaskOf(plans.tasks));
  let goal = $state('');
  let lines = $state('');
  const steps = $derived(parseSteps(lines));
  const error = $derived(
    steps.length > MAX_STEPS ? `A task can have at most ${MAX_STEPS} steps.` : undefined,
  );
  const ready = $derived(goal.trim() !== '' && !error && !open);
  const unsaved = $derived(!!(goal + lines).trim());

  function start(): void {
    if (!ready) return;
    plans.change({ id: newId() }, { action: 'start', goal: goal.trim(), steps });
    onclose();
  }
</script>

{#if open && !unsaved}
  <Dialog
    title="A task is already open"
    description="Complete or stop “{open.goal}” before you start another."
    size="sm"
    {onclose}
  >
    {#snippet footer()}
      <Button variant="primary" onclick={() => view.openPanel(() => import('./PlansPanel.svelte'))}>
        Show the plan
      </Button>
    {/snippet}
  </Dialog>
{:else}
  <Dialog
    title="Start a Task"
    description="The agent is reminded of it every turn, until one of you completes it."
    {unsaved}
    {onclose}
  >
    <div class="space-y-4">
      <TextField
        label="Goal"
        error={open && `“${open.goal}” has been started meanwhile, and is still open.`}
        bind:value={goal}
        onenter={start}
      />
      <TextArea label="Steps (optional)" hint="One step on each line." rows={5} {error} bind:value={lines} />
    </div>
    {#snippet footer()}
      <Button onclick={onclose}>Cancel</Button>
      <Button variant="primary" disabled={!ready} onclick={start}>Start</Button>
    {/snippet}
  </Dialog>
{/if}
