import { libraryOf } from './catalogue.ts';

/** Other names for the modules of the catalogue, as patterns and their replacements. */
const ALIASES: [RegExp, string][] = [
  [/^react-dom\/client$/, 'react-dom'],
  [/^react\/jsx-dev-runtime$/, 'react/jsx-runtime'],
  [/^(chart\.js\/auto|chartjs-adapter-date-fns)$/, 'chart.js'],
  [/^framer-motion$/, 'motion/react'],
  [/^classnames$/, 'clsx'],
  [/^lodash-es\b/, 'lodash'],
  [/^lodash\.(debounce|throttle)$/, 'lodash/$1'],
  [/^(lodash\/\w+|date-fns\/\w+)\.js$/, '$1'],
  [/^(three(?:-r128)?)\/(?:addons|examples\/jsm)\/(.+?)(?:\.js)?$/, '$1/addons/$2.js'],
  [/^(?:[@~]\/|\/)?(components\/ui(?:\/[\w-]+)?|lib\/utils)(?:\.[jt]sx?)?$/, '@/$1'],
  [/^(sonner|@\/hooks\/use-toast|@\/components\/ui\/(use-toast|toaster|sonner))$/, '@/components/ui/toast'],
  [
    /^d3-(array|axis|brush|chord|color|contour|delaunay|dispatch|drag|dsv|ease|fetch|force|format|geo|hierarchy|interpolate|path|polygon|quadtree|random|scale|scale-chromatic|selection|shape|time|time-format|timer|transition|zoom)$/,
    'd3',
  ],
];

/** One function or locale of a module, such as `lodash/debounce`. */
const MEMBER = /^(lodash(?!\/fp$)|date-fns\/locale|date-fns(?!\/(?:fp|locale)$))\/([\w-]+)$/;

/** The import name by which `loadLibraries` knows a bare specifier. */
export function canonicalName(specifier: string): string | undefined {
  const name = ALIASES.reduce(
    (text, [pattern, replacement]) => text.replace(pattern, replacement),
    specifier,
  );
  return (libraryOf(name) || MEMBER.test(name)) && !name.startsWith('easel/') ? name : undefined;
}

/** For an import name that stands for one export of a module, that module and export. */
export function memberOf(name: string): { module: string; member: string } | undefined {
  const [, module, member] = MEMBER.exec(name) ?? [];
  return module && member ? { module, member: member.replace('-', '') } : undefined;
}
