<!-- @component A run's output. It follows the end unless the user has scrolled up. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Output } from '$lib/sandbox/output';
  import { followEnd } from '$lib/ui/kit/follow-end';
  import type { ConversationView } from '$lib/ui/state/view.svelte';
  import OutputText from './OutputText.svelte';

  interface Props {
    label: string;
    output: Output;
    conversation: ConversationView;
    class: string;
    children?: Snippet;
  }

  const { label, output, conversation, class: extra, children }: Props = $props();
  const paths = $derived(new Map(conversation.files.map(({ path, id }) => [path, id])));
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls by keyboard) -->
<div
  role="log"
  aria-label={label}
  tabindex="0"
  class={['overflow-y-auto px-4 -outline-offset-2 [overflow-anchor:none]', extra]}
  {@attach followEnd}
>
  <div class="pb-2">
    <OutputText {output} {conversation} findFile={(path) => paths.get(path)} />
    {@render children?.()}
  </div>
</div>
