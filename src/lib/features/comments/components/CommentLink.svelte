<!-- @component Under the chat's line for `add_comment`: what the agent wrote, as a way to its thread. -->
<script lang="ts">
  import { isObject, parseIfJson } from '$lib/base/json';
  import type { ToolViewProps } from '$lib/ui/feature';
  import { toast } from '$lib/ui/kit/toast';
  import { viewOf } from '$lib/ui/state/view.svelte';
  import { Comments } from '../comments';
  import { followVersion } from '../versions';
  import { wantedThreads } from './wanted-threads';

  const { session, call, result }: ToolViewProps = $props();

  const view = $derived(viewOf(session));
  const input = $derived(parseIfJson(call.arguments));
  const text = $derived(isObject(input) && typeof input.text === 'string' ? input.text : '');

  function show({ file, thread }: { file: string; thread: string }): void {
    if (!view.run) followVersion(session, view.path);
    const threads = Comments.of(session.workspace, file).on(file);
    if (!threads.some(({ id }) => id === thread)) return toast('That comment has been deleted.');
    view.openInCanvas(file);
    wantedThreads.set(view, thread);
  }
</script>

{#if result?.comment}
  {const comment = $derived(result.comment)}
  <button
    class="ms-[7px] mb-1 flex max-w-[calc(100%-7px)] items-center gap-2 border-s ps-4 text-start touch:min-h-11"
    onclick={() => show(comment)}
  >
    <span class="truncate" dir="auto">{text}</span>
    <span class="link shrink-0">Show</span>
  </button>
{/if}
