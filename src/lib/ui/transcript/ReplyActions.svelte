<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import GitBranch from '@lucide/svelte/icons/git-branch';
  import RefreshCw from '@lucide/svelte/icons/refresh-cw';
  import { modelFor } from '$lib/agent/members';
  import { replyText, type ReplyItem } from '$lib/domain/conversation/transcript';
  import type { ModelRef } from '$lib/domain/models';
  import type { Session } from '$lib/workspace/session';
  import CopyButton from '../kit/CopyButton.svelte';
  import IconButton from '../kit/IconButton.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import Popover from '../kit/overlays/Popover.svelte';
  import { attempt } from '../kit/toast';
  import Slot from '../Slot.svelte';
  import { viewOf } from '../state/view.svelte';
  import ReplyCost from '../usage/ReplyCost.svelte';
  import { branchFrom, regenerate } from './message-actions';
  import UndoAll from './undo/UndoAll.svelte';
  import VersionSwitcher from './VersionSwitcher.svelte';

  const { session, item, isLast }: { session: Session; item: ReplyItem; isLast: boolean } = $props();

  const view = $derived(viewOf(session));
</script>

<div class="-ms-1.5 flex flex-wrap items-center">
  <VersionSwitcher {session} versions={item.versions} />
  <div
    class={[
      'flex flex-wrap items-center transition-opacity group-focus-within:opacity-100 group-hover:opacity-100 touch:opacity-100',
      !isLast && 'opacity-0',
    ]}
  >
    <Slot name="copyReply" props={{ session, item }}><CopyButton text={() => replyText(item)} /></Slot>
    <IconButton
      icon={RefreshCw}
      label="Regenerate"
      size="sm"
      disabled={!!view.run}
      onclick={() => attempt(() => regenerate(view, item))}
    />
    {#if !view.run}
      <Popover label="Regenerate with another model" class="w-104">
        {#snippet trigger(props)}
          <IconButton {...props} icon={ChevronDown} label="Try another model" size="sm" class="-ms-1 w-5!" />
        {/snippet}
        {#snippet children(close)}
          <Lazy
            load={() => import('../models/ModelList.svelte')}
            props={{
              value: modelFor(item.author, view.meta, view.settings),
              onchange: (model: ModelRef) => void attempt(() => regenerate(view, item, model)),
              close,
            }}
          />
        {/snippet}
      </Popover>
    {/if}
    <IconButton
      icon={GitBranch}
      label="Branch from here"
      size="sm"
      onclick={() => attempt(() => branchFrom(view, item))}
    />
    <UndoAll {session} {item} />
    <ReplyCost {item} />
  </div>
</div>
