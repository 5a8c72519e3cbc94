<!-- @component A skill's files as plain source, so that nothing the agent will read is hidden by rendering. -->
<script lang="ts">
  import { exactText } from '$lib/base/text';
  import { languageOf } from '$lib/domain/file-kinds';
  import { formatBytes } from '$lib/ui/kit/format';
  import Code from '$lib/ui/markdown/Code.svelte';
  import type { SkillPack } from '../skill-pack';

  const MAX_SHOWN = 250_000;

  const { pack }: { pack: SkillPack } = $props();

  let index = $state(0);
  const file = $derived(pack.files[index]);
  const text = $derived(file && exactText(file.bytes));
</script>

<p class="mb-3 wrap-anywhere text-muted" dir="auto">{pack.description}</p>
{#if pack.compatibility}<p class="mb-3 wrap-anywhere text-muted">Needs: {pack.compatibility}</p>{/if}
<div class="flex h-[min(24rem,50dvh)] overflow-hidden rounded-xl border phone:flex-col">
  <ul
    aria-label="Files"
    class="w-56 shrink-0 overflow-y-auto border-e p-1 phone:max-h-36 phone:w-auto phone:border-e-0 phone:border-b"
  >
    {#each pack.files as { path, bytes }, position (position)}
      <li>
        <button
          class="row aria-pressed:bg-hover"
          title={path}
          aria-pressed={position === index}
          onclick={() => (index = position)}
        >
          <span class="grow truncate">{path}</span>
          <span class="shrink-0 text-xs text-muted tabular-nums">{formatBytes(bytes.length)}</span>
        </button>
      </li>
    {/each}
  </ul>
  <div class="flex min-h-0 min-w-0 grow flex-col bg-side">
    {#if file && text !== undefined}
      <div
        class="flex min-h-0 grow font-mono text-[12.5px]/5 *:grow *:overflow-y-auto *:px-3.5 *:py-2.5 *:-outline-offset-2"
      >
        {#key file}<Code code={text.slice(0, MAX_SHOWN)} language={languageOf(file).id} wrap />{/key}
      </div>
      {#if text.length > MAX_SHOWN}
        <p class="border-t px-3.5 py-1.5 text-xs text-muted">Only the start of this file is shown.</p>
      {/if}
    {:else}
      <p class="m-auto p-4 text-muted">This file is not UTF-8 text.</p>
    {/if}
  </div>
</div>
