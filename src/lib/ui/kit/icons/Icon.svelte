<!--
@component Draws every Lucide icon, in place of the library's own component (see vite.config.ts). That one sets each
attribute of each shape reactively, which is a third of the work of drawing a list. This one copies ready shapes.
-->
<script module lang="ts">
  interface IconData {
    node: [tag: string, attributes: Record<string, string>][];
  }

  const drawn = new WeakMap<IconData, Element[]>();

  function shapesOf(icon: IconData): Node[] {
    const shapes =
      drawn.get(icon) ??
      icon.node.map(([tag, attributes]) => {
        const shape = document.createElementNS('http://www.w3.org/2000/svg', tag);
        for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
        return shape;
      });
    drawn.set(icon, shapes);
    return shapes.map((shape) => shape.cloneNode());
  }
</script>

<script lang="ts">
  import type { AriaRole, ClassValue } from 'svelte/elements';

  interface Props {
    icon: IconData;
    size?: number;
    class?: ClassValue;
    role?: AriaRole;
    /** Without it, the icon is decoration. */
    'aria-label'?: string;
  }

  const { icon, size = 24, class: extra, role, 'aria-label': label }: Props = $props();
</script>

<svg
  {@attach (svg: SVGElement) => svg.append(...shapesOf(icon))}
  {role}
  aria-label={label}
  aria-hidden={label ? undefined : true}
  class={['lucide', extra]}
  width={size}
  height={size}
  viewBox="0 0 24 24"
  fill="none"
  stroke="currentColor"
  stroke-width="2"
  stroke-linecap="round"
  stroke-linejoin="round"
></svg>
