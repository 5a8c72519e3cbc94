<script lang="ts">
  import { ColouredCode } from './coloured-code.svelte';

  interface Props {
    code: string;
    /** Read once. */
    language: string;
    growing?: boolean;
  }

  const { code, language, growing = false }: Props = $props();

  const coloured = new ColouredCode(() => ({ code, language, growing }));
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (long lines scroll by keyboard) -->
<pre tabindex="0" dir="ltr" {@attach coloured.whenSeen}><code
    >{#each coloured.pieces as spans, piece (piece)}<span class="block"
        >{#each spans as span, index (index)}<span class={span.style}>{span.text}</span>{/each}</span
      >{/each}</code
  ></pre>
