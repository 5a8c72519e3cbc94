/** The interface of Lucide's package for pages without React. */
import { ICON_NAMES, isDecorative, shapesOf, type Shape } from './drawings';

type Attributes = Record<string, string | number>;

interface Options {
  attrs?: Attributes;
  nameAttr?: string;
  root?: ParentNode;
}

const SVG = 'http://www.w3.org/2000/svg';
const DEFAULTS: Attributes = {
  xmlns: SVG,
  width: 24,
  height: 24,
  viewBox: '0 0 24 24',
  fill: 'none',
  stroke: 'currentColor',
  'stroke-width': 2,
  'stroke-linecap': 'round',
  'stroke-linejoin': 'round',
};

function draw(tag: string, attributes: Attributes): SVGElement {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

function createElement(shapes: Shape[], attributes: Attributes = {}): SVGElement {
  const svg = draw('svg', { ...DEFAULTS, ...attributes });
  svg.append(...shapes.map((shape) => draw(...shape)));
  return svg;
}

/** Replaces each element that names an icon, as in `<i data-lucide="arrow-up">`. */
function createIcons({ attrs = {}, nameAttr = 'data-lucide', root = document }: Options = {}): void {
  for (const element of root.querySelectorAll(`[${nameAttr}]`)) {
    const name = element.getAttribute(nameAttr) ?? '';
    const shapes = shapesOf(name.replace(/(?:^|[-_ ])(\w)/g, (_, first: string) => first.toUpperCase()));
    if (!shapes) {
      console.warn(`Lucide has no icon “${name}”.`);
      continue;
    }
    const own = Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value]));
    const svg = createElement(shapes, {
      ...(isDecorative(own) && { 'aria-hidden': 'true' }),
      ...attrs,
      ...own,
    });
    svg.classList.add(
      'lucide',
      `lucide-${name.replaceAll(' ', '-')}`,
      ...(String(attrs.class ?? '').match(/\S+/g) ?? []),
    );
    element.replaceWith(svg);
  }
}

const icons = Object.fromEntries(ICON_NAMES.map((name) => [name, shapesOf(name)]));

export default { ...icons, icons, createElement, createIcons };
