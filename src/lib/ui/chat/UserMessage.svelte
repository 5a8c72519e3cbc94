<script lang="ts">
  import GitBranch from '@lucide/svelte/icons/git-branch';
  import Pencil from '@lucide/svelte/icons/pencil';
  import type { UserItem } from '$lib/domain/transcript';
  import type { Session } from '$lib/workspace/session';
  import CopyButton from '../kit/CopyButton.svelte';
  import IconButton from '../kit/IconButton.svelte';
  import { attempt } from '../kit/toast';
  import Bubble from './Bubble.svelte';
  import { branchFrom, editMessage } from './message-actions';
  import MessageEditor from './MessageEditor.svelte';
  import VersionSwitcher from './VersionSwitcher.svelte';
  import { viewOf } from './view.svelte';

  const { session, item }: { session: Session; item: UserItem } = $props();

  const view = $derived(viewOf(session));
  let editing = $state(false);

  async function save(text: string): Promise<void> {
    editing = !(await editMessage(view, item, text));
  }
</script>

<article
  data-role="user"
  data-item={item.id}
  aria-label="Your message"
  class="group flex flex-col items-end gap-1 pt-3"
>
  {#if editing}
    <MessageEditor
      text={item.event.text}
      onsave={(text) => attempt(() => save(text))}
      oncancel={() => (editing = false)}
    />
  {:else}
    <Bubble message={item.event} unfolded={!!view.finding} />
    <div class="flex items-center">
      <div
        class="flex opacity-0 transition-opacity group-focus-within:opacity-100 group-hover:opacity-100 touch:opacity-100"
      >
        <CopyButton text={item.event.text} label="Copy" size="sm" />
        <IconButton
          icon={Pencil}
          label="Edit"
          size="sm"
          disabled={!!view.run}
          onclick={() => (editing = true)}
        />
        <IconButton
          icon={GitBranch}
          label="Branch from here"
          size="sm"
          onclick={() => attempt(() => branchFrom(view, item))}
        />
      </div>
      <VersionSwitcher {session} versions={item.versions} />
    </div>
  {/if}
</article>
