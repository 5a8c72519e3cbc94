<script lang="ts">
  import PanelRightOpen from '@lucide/svelte/icons/panel-right-open';
  import { findLanguage } from '$lib/domain/file-kinds';
  import type { CodeBlock } from '$lib/markdown/nodes';
  import Button from '../kit/Button.svelte';
  import CopyButton from '../kit/CopyButton.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import { canvasLanguage } from './canvas-language';
  import Code from './Code.svelte';
  import type { MarkdownHost } from './host';

  const { block, host }: { block: CodeBlock; host: MarkdownHost } = $props();

  const code = $derived(block.code);
  const label = $derived(block.language);
  const language = $derived(findLanguage(label));
</script>

<div class="code-block">
  <div class="code-label select-none">
    <span class="me-auto truncate">{language?.name ?? label}</span>
    {#if host.openInCanvas}
      <Button
        variant="ghost"
        size="sm"
        icon={PanelRightOpen}
        onclick={() => host.openInCanvas?.(code, canvasLanguage(code, language?.id ?? label))}
      >
        Open in Canvas
      </Button>
    {/if}
    <CopyButton text={() => code} label="Copy" size="sm" />
  </div>
  {#if language?.id === 'mermaid' && block.fence === 'closed'}
    <div class="px-3.5 pb-3">
      <Lazy load={() => import('./Diagram.svelte')} props={{ source: code }} />
    </div>
  {:else}
    {#key label}
      <Code {code} language={label} growing={block.fence === 'open'} />
    {/key}
  {/if}
</div>
