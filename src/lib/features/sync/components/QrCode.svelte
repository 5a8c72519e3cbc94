<script lang="ts">
  import { encode } from 'uqr';

  const { text, label }: { text: string; label: string } = $props();

  const { size, data } = $derived(encode(text, { border: 4 }));
  const squares = $derived(
    data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ''))).join(''),
  );
</script>

<svg
  role="img"
  aria-label={label}
  viewBox="0 0 {size} {size}"
  shape-rendering="crispEdges"
  class="mx-auto size-80 max-w-full rounded-xl bg-white"
>
  <path d={squares} fill="black" />
</svg>
