<script lang="ts">
  import PanelRightOpen from '@lucide/svelte/icons/panel-right-open';
  import { findLanguage } from '$lib/domain/languages';
  import type { CodeBlock } from '$lib/markdown/nodes';
  import Button from '../kit/Button.svelte';
  import CopyButton from '../kit/CopyButton.svelte';
  import Code from './Code.svelte';
  import type { MarkdownHost } from './host';

  const { block, host }: { block: CodeBlock; host: MarkdownHost } = $props();

  const label = $derived(block.language);
  const language = $derived(findLanguage(label));
</script>

<div class="code-block">
  <div class="code-label select-none">
    <span class="me-auto truncate">{language?.name ?? label}</span>
    {#if host.openInCanvas}
      <Button variant="ghost" size="sm" icon={PanelRightOpen} onclick={() => host.openInCanvas?.(block.code, language?.id ?? label)}>
        Open in Canvas
      </Button>
    {/if}
    <CopyButton text={() => block.code} label="Copy" size="sm" />
  </div>
  {#key label}
    <Code code={block.code} language={label} growing={block.fence === 'open'} />
  {/key}
</div>
