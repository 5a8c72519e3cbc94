<!-- @component The console under a script, and nothing for any other file. Put it in a flex column. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import { SCRIPT_LANGUAGES } from '$lib/sandbox/languages';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import Lazy from '$lib/ui/kit/Lazy.svelte';
  import Splitter from '$lib/ui/kit/Splitter.svelte';
  import Slot from '$lib/ui/Slot.svelte';
  import { UnsavedChanges } from '$lib/workspace/scripts/unsaved-changes';
  import { ConsoleView, type ConsoleProps } from './console-view.svelte';
  import KeepFiles from './KeepFiles.svelte';
  import NetworkSwitch from './NetworkSwitch.svelte';
  import OutputLog from './OutputLog.svelte';
  import RunNotices from './RunNotices.svelte';
  import RunResult from './RunResult.svelte';
  import RunStatus from './RunStatus.svelte';
  import ScriptInput from './ScriptInput.svelte';

  const props: ConsoleProps = $props();
  const view = new ConsoleView(() => props);
  const { local, scripts } = view.app;
  const sync = view.app.sync.current;

  let height = $state(local.get('console-height', 260));
  /** The run that the user folded away. The next one opens the console again. */
  let foldedRun = $state<number>();
  const open = $derived(view.state !== undefined && view.state.startedAt !== foldedRun);
  const unsaved = $derived(UnsavedChanges.of(props.session).all);
  /** The id of the changes that a stopped run left unsaved. A reload empties the console, but they are stored. */
  const offer = $derived(
    view.state ? view.state.leftovers : $unsaved.find(({ script }) => script === props.fileId)?.id,
  );

  function resize(size: number): void {
    height = size;
    local.set('console-height', size);
  }

  $effect(() =>
    view.language && SCRIPT_LANGUAGES[view.language].preload ? scripts.holdSpare(view.language) : undefined,
  );
</script>

{#if view.language}
  {#if open}
    <Splitter label="Console height" bind:size={() => height, resize} min={140} max={700} pane="below" />
  {/if}
  <div
    class={['flex min-h-min flex-col bg-side', open ? 'max-h-[60dvh]' : 'border-t']}
    style:height={open ? `${height}px` : undefined}
  >
    <div class="flex min-h-9 shrink-0 items-center gap-2 ps-4 pe-2 text-xs">
      <h2 class="font-semibold">Console</h2>
      <RunStatus state={view.state} />
      <span class="grow"></span>
      <Slot name="consoleBar" props={{ view: view.conversation }} />
      <NetworkSwitch />
      {#if view.state}
        <IconButton
          size="sm"
          icon={open ? ChevronDown : ChevronUp}
          label={open ? 'Hide output' : 'Show output'}
          onclick={() => (foldedRun = open ? view.state?.startedAt : undefined)}
        />
      {/if}
    </div>
    {#if open && view.state}
      {#key view.state.startedAt}
        <OutputLog
          label="Console"
          output={view.state.output}
          conversation={view.conversation}
          class="h-0 grow"
        >
          <RunResult {view} state={view.state} />
        </OutputLog>
        <RunNotices {view} state={view.state} />
        {#if view.state.input !== 'closed'}<ScriptInput {view} />{/if}
      {/key}
    {/if}
    {#if offer}<KeepFiles session={props.session} id={offer} class="mx-3 mb-3" />{/if}
    {#if $sync && !view.running}
      <Lazy
        load={() => import('$lib/features/sync/components/RemoteRun.svelte')}
        props={{ ...props, sync: $sync }}
        quiet
      />
    {/if}
  </div>
{/if}
