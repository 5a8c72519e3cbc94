<!-- @component Says what a folder or a zip would bring in and what stays out, and lets the user take likely secrets. -->
<script lang="ts">
  import type { SvelteSet } from 'svelte/reactivity';
  import Checkbox from '$lib/ui/kit/fields/Checkbox.svelte';
  import { formatBytes, formatCount } from '$lib/ui/kit/format';
  import type { ReadFolder } from '../../folders/read-folder';
  import LeftOutList from '../bar/LeftOutList.svelte';

  const { folder, ticked }: { folder: ReadFolder; ticked: SvelteSet<string> } = $props();

  const secrets = $derived(folder.files.filter(({ secret }) => secret));
  const taken = $derived(folder.files.filter(({ path, secret }) => !secret || ticked.has(path)));
  const size = $derived(taken.reduce((sum, { content }) => sum + content.size, 0));
</script>

<!-- It takes the focus from the button that it replaces, so that a screen reader reads it. -->
<p role="status" tabindex="-1" class="outline-none" {@attach (summary) => summary.focus()}>
  Easel copies {formatCount(taken.length, 'file')} ({formatBytes(size)}). The originals stay as they are.
</p>
{#if secrets.length > 0}
  <section aria-label="Likely secrets">
    <h3 class="font-medium">Likely secrets</h3>
    <p class="text-xs text-muted">
      These stay out unless you tick them. A file that an agent reads is sent to its model.
    </p>
    <div class="mt-1 max-h-44 overflow-y-auto wrap-anywhere phone:max-h-none">
      {#each secrets as { path, secret } (path)}
        <Checkbox
          label={path}
          warning={secret}
          checked={ticked.has(path)}
          onchange={(wanted) => (wanted ? ticked.add(path) : ticked.delete(path))}
        />
      {/each}
    </div>
  </section>
{/if}
{#if folder.leftOut.length > 0}
  <section aria-label="Left out">
    <h3 class="mb-1.5 font-medium">Left out</h3>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <div tabindex="0" class="max-h-56 overflow-y-auto rounded-xl border p-3 phone:max-h-none">
      <LeftOutList files={folder.leftOut} />
    </div>
  </section>
{/if}
