/** The interface of lucide-react. An icon's drawing is parsed when it is first shown. */
import { createElement, forwardRef, type ComponentProps, type ComponentType, type ReactElement } from 'react';
import { ICON_NAMES, isDecorative, shapesOf, type Shape } from './drawings';

interface IconProps extends ComponentProps<'svg'> {
  size?: number | string;
  absoluteStrokeWidth?: boolean;
  iconNode?: Shape[];
}

function Icon(props: IconProps): ReactElement {
  const {
    size = 24,
    color = 'currentColor',
    strokeWidth = 2,
    absoluteStrokeWidth,
    iconNode = [],
    className,
    children,
    ...rest
  } = props;
  return createElement(
    'svg',
    {
      xmlns: 'http://www.w3.org/2000/svg',
      width: size,
      height: size,
      viewBox: '0 0 24 24',
      fill: 'none',
      stroke: color,
      strokeWidth: absoluteStrokeWidth ? (Number(strokeWidth) * 24) / Number(size) : strokeWidth,
      strokeLinecap: 'round',
      strokeLinejoin: 'round',
      className: `lucide ${className ?? ''}`.trim(),
      'aria-hidden': (!children && isDecorative(rest)) || undefined,
      ...rest,
    },
    ...iconNode.map(([tag, attributes]) => createElement(tag, attributes)),
    children,
  );
}

/** It is not a plain function, which `useState` and its setter would call. */
function createLucideIcon(name: string, shapes?: Shape[]): ComponentType<IconProps> {
  return forwardRef<SVGSVGElement, IconProps>((props, ref) => {
    shapes ??= shapesOf(name);
    const dashed = name.replace(/(?<=.)([A-Z]|(?<!\d)\d)/g, '-$1').toLowerCase();
    return Icon({ ...props, ref, iconNode: shapes, className: `lucide-${dashed} ${props.className ?? ''}` });
  });
}

const icons = Object.fromEntries(ICON_NAMES.map((name) => [name, createLucideIcon(name)]));
const all: Record<string, unknown> = { icons, Icon, createLucideIcon, LucideIcon: Icon };
for (const name of ICON_NAMES) all[`${name}Icon`] = all[`Lucide${name}`] = icons[name];

export default Object.assign(all, icons);
