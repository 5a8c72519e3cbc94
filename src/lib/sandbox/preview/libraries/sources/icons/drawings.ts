import drawings from 'virtual:icon-drawings';

export type Shape = [tag: string, attributes: Record<string, string>];

export const ICON_NAMES = Object.keys(drawings);

export function shapesOf(name: string): Shape[] | undefined {
  const drawing = Object.hasOwn(drawings, name) ? drawings[name] : undefined;
  if (!drawing) return undefined;
  if (!drawing.startsWith('[')) return shapesOf(drawing);
  const shapes = JSON.parse(drawing) as (Shape | string)[];
  return shapes.map((shape) => (typeof shape === 'string' ? ['path', { d: shape }] : shape));
}

/** Lucide hides an icon from screen readers unless it has been given a name or a role. */
export function isDecorative(attributes: object): boolean {
  return !Object.keys(attributes).some((name) => /^(aria-|role$|title$)/.test(name));
}
