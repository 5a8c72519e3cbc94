<script lang="ts">
  import { typeset } from './typeset';

  const props: { tex: string; display: boolean } = $props();

  // Derived, so that a paragraph which is parsed again does not typeset the same formula again.
  const tex = $derived(props.tex);
  const display = $derived(props.display);
</script>

<span
  class={['formula', display && 'math-display']}
  dir="ltr"
  data-tex={tex}
  {@attach (element) => typeset(element, tex, display)}
></span>
