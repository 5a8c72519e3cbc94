<script lang="ts">
  import { ColouredCode } from './coloured-code.svelte';

  interface Props {
    code: string;
    /** Only its first value is used. */
    language: string;
    growing?: boolean;
    /** Breaks long lines, which otherwise scroll. */
    wrap?: boolean;
  }

  const { code, language, growing = false, wrap = false }: Props = $props();

  const coloured = new ColouredCode(() => ({ code, language, growing }));
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (long lines scroll by keyboard) -->
<pre tabindex="0" dir="ltr" class={{ wrap }} {@attach coloured.whenSeen}><code
    >{#each coloured.pieces as spans, piece (piece)}<span class="piece"
        >{#each spans as span, index (index)}<span class={span.style}>{span.text}</span>{/each}</span
      >{/each}</code
  ></pre>

<style>
  .piece {
    display: block;
    width: max-content;
  }

  .wrap .piece {
    width: auto;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }

  /* In a long block, pieces out of sight are skipped. All but the last have 16 lines. */
  .piece:nth-child(n + 9):not(:last-child) {
    content-visibility: auto;
    contain-intrinsic-size: auto 20rem auto 16lh;
  }
</style>
