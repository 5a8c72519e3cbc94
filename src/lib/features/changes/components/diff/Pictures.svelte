<!-- @component A picture before and after its change. -->
<script lang="ts">
  import type { Bytes } from '$lib/base/bytes';
  import { mediaTypeOf } from '$lib/domain/file-kinds';
  import { formatBytes } from '$lib/ui/kit/format';
  import type { Comparison } from '../../comparison';

  const { path, comparison }: { path: string; comparison: Comparison } = $props();

  const sides = $derived(
    [
      { name: 'Before', content: comparison.before, border: 'border-danger' },
      { name: 'After', content: comparison.after, border: 'border-accent' },
    ].filter(({ content }) => content.length > 0),
  );
  const sizes: Record<string, string> = $state({});

  /** The address is revoked once the picture has loaded, so an SVG can never be opened as a page of the app. */
  function show(image: HTMLImageElement, name: string, content: Bytes): void {
    const url = URL.createObjectURL(new Blob([content], { type: mediaTypeOf(path) }));
    const finish = (size: string): void => {
      URL.revokeObjectURL(url);
      sizes[name] = size;
    };
    image.onload = () => finish(`${image.naturalWidth} × ${image.naturalHeight}`);
    image.onerror = () => finish('cannot be shown');
    image.src = url;
  }
</script>

<div class="flex items-end justify-center gap-4 p-4">
  {#each sides as { name, content, border } (name)}
    <figure class="flex min-w-0 flex-col items-center gap-2">
      <img
        {@attach (image) => show(image, name, content)}
        alt="{path}, {name.toLowerCase()}"
        class={['checkered max-h-72 min-h-8 max-w-full min-w-8 border object-contain', border]}
      />
      <figcaption class="text-center text-xs text-muted">
        {[name, sizes[name], formatBytes(content.length)].filter(Boolean).join(' · ')}
      </figcaption>
    </figure>
  {/each}
</div>

<style>
  .checkered {
    background: repeating-conic-gradient(#ddd 0 25%, #fff 0 50%) 0 0 / 16px 16px;
  }
</style>
