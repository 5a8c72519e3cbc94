<script lang="ts">
  import GitBranch from '@lucide/svelte/icons/git-branch';
  import Pencil from '@lucide/svelte/icons/pencil';
  import type { UserItem } from '$lib/domain/conversation/transcript';
  import type { Session } from '$lib/workspace/session';
  import { UnsentText } from '../conversation/unsent-text.svelte';
  import CopyButton from '../kit/CopyButton.svelte';
  import IconButton from '../kit/IconButton.svelte';
  import { attempt } from '../kit/toast';
  import { viewOf } from '../state/view.svelte';
  import Bubble from './Bubble.svelte';
  import { branchFrom, editMessage } from './message-actions';
  import MessageEditor from './MessageEditor.svelte';
  import SentAttachments from './SentAttachments.svelte';
  import VersionSwitcher from './VersionSwitcher.svelte';

  const { session, item }: { session: Session; item: UserItem } = $props();

  const view = $derived(viewOf(session));
  const id = $derived(item.id);
  const edit = $derived(new UnsentText(view.app.drafts, session.id, id));
  /** An editor that only scrolls back into view leaves the focus where it is. */
  let opened = $state(false);

  function open(): void {
    edit.text = item.event.text;
    opened = true;
  }

  async function save(text: string): Promise<void> {
    const sent = edit;
    if (await editMessage(view, item, text)) sent.text = undefined;
  }
</script>

<article
  data-role="user"
  data-item={item.id}
  aria-label="Your message"
  class="group flex flex-col items-end gap-1 pt-3"
>
  <SentAttachments {view} attachments={item.event.attachments} />
  {#if edit.text !== undefined}
    <MessageEditor
      bind:text={edit.text}
      original={item.event.text}
      focused={opened}
      onsave={(text) => attempt(() => save(text))}
      oncancel={() => (edit.text = undefined)}
    />
  {:else}
    <Bubble message={item.event} unfolded={view.unfolded} />
    <div class="flex items-center">
      <div
        class="flex opacity-0 transition-opacity group-focus-within:opacity-100 group-hover:opacity-100 touch:opacity-100"
      >
        <CopyButton text={item.event.text} label="Copy" size="sm" />
        <IconButton icon={Pencil} label="Edit" size="sm" disabled={!!view.run} onclick={open} />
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
