<!-- @component Draws its content only near the visible part of a diff, or while it has the focus, and otherwise holds its place. -->
<script lang="ts">
  import { untrack, type Snippet } from 'svelte';

  interface Props {
    /** The height to hold, in pixels, until it has been drawn once. */
    estimate: number;
    /** Draws it at once, without waiting to learn where it is. */
    eager: boolean;
    children: Snippet;
  }

  const { estimate, eager, children }: Props = $props();

  let isNear = $state(untrack(() => eager));
  let height = $state<number>();

  function observe(element: HTMLElement): () => void {
    const observer = new IntersectionObserver(
      (entries) => {
        if (isNear) height = element.offsetHeight;
        isNear = entries.at(-1)?.isIntersecting || element.matches(':focus-within');
      },
      { root: element.closest('[data-diff-list]'), rootMargin: '800px 0px' },
    );
    observer.observe(element);
    return () => observer.disconnect();
  }
</script>

<div {@attach observe} style:height={isNear ? undefined : `${height ?? estimate}px`}>
  {#if isNear}{@render children()}{/if}
</div>
