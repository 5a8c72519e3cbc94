/** Which addresses on the usual CDNs are answered from Easel's copies. docs/apps.md has the same table. */
import { libraryOf } from './catalogue';
import { canonicalName } from './names';

/** A file of an npm package. */
interface PackageFile {
  name: string;
  /** The major version, or the minor one of a package below 1. An address for the latest version has none. */
  version?: number;
  /** Its path in the package, without `.min`, `.js` and the like. The package's main file has an empty one. */
  file: string;
  query: URLSearchParams;
}

/** What stands in for a classic script. */
export interface ClassicScript {
  modules: string[];
  /** Statements that set up its globals. They can `require` the modules. */
  setup: string;
}

/** The first and last version of each package for which our copy can stand in. */
const VERSIONS: Record<string, [number, number]> = {
  react: [17, 19],
  'react-dom': [17, 19],
  'react-is': [16, 19],
  'prop-types': [15, 15],
  recharts: [2, 3],
  'chart.js': [3, 4],
  'react-chartjs-2': [4, 6],
  'chartjs-adapter-date-fns': [2, 3],
  d3: [6, 7],
  three: [150, Infinity],
  'three-r128': [125, 137],
  lodash: [4, 4],
  'lodash-es': [4, 4],
  papaparse: [5, 5],
  lucide: [0, Infinity],
  'lucide-react': [0, Infinity],
  motion: [11, 15],
  'framer-motion': [6, 15],
  'date-fns': [2, 4],
  mathjs: [9, 15],
  clsx: [1, 2],
  '@babel/standalone': [6, 8],
  'es-module-shims': [1, 2],
  'tailwindcss-play': [3, 3],
  '@tailwindcss/browser': [4, 4],
};

const CDNJS_NAMES: Record<string, string> = {
  'three.js': 'three',
  'lodash.js': 'lodash',
  'babel-standalone': '@babel/standalone',
};

/** The path up to the package's name, on each host that serves npm. */
const NPM_HOSTS: Record<string, RegExp> = {
  'cdn.jsdelivr.net': /^\/npm\//,
  'fastly.jsdelivr.net': /^\/npm\//,
  'unpkg.com': /^\//,
  'esm.sh': /^\/(v\d+\/|stable\/)?\*?/,
  'esm.run': /^\//,
  'cdn.skypack.dev': /^\//,
};

/** What the file that holds a whole package is called, where that is not the package's name. */
const MAIN_FILES: Record<string, string> = {
  '@babel/standalone': 'babel',
  'chart.js': 'chart',
  'date-fns': 'cdn',
  'lodash-es': 'lodash',
  mathjs: 'math',
  'three-r128': 'three',
};

/** Packages that run on React, as far as their names tell. */
const ON_REACT =
  /(?<!p)react|recharts|framer-motion|^@mui\/|material-ui|^antd$|^@chakra-ui\/|^styled-components$/;

const BUILD_FOLDER = /^((dist|build|umd|esm|lib|browser)\/)*/;
const BUILD_SUFFIX = /(\.(min|umd|esm|module|global|bundle|development|production|m?js))*$/;

/** The globals that each package's classic script sets. Those that plugins add to are copies. */
const GLOBALS: Record<string, ClassicScript> = {
  react: asGlobal('React', 'react'),
  'react-dom': asGlobal('ReactDOM', 'react-dom'),
  'prop-types': asGlobal('PropTypes', 'prop-types'),
  recharts: asGlobal('Recharts', 'recharts'),
  lodash: asGlobal('_', 'lodash'),
  papaparse: asGlobal('Papa', 'papaparse'),
  lucide: asGlobal('lucide', 'lucide'),
  'lucide-react': asGlobal('LucideReact', 'lucide-react'),
  motion: asGlobal('Motion', 'motion'),
  'framer-motion': asGlobal('Motion', 'motion/react'),
  'date-fns': asGlobal('dateFns', 'date-fns'),
  mathjs: asGlobal('math', 'mathjs'),
  d3: { modules: ['d3'], setup: `self.d3 = { ...self.d3, ...require('d3') };` },
  three: { modules: ['three'], setup: `self.THREE = { ...require('three') };` },
  'three-r128': { modules: ['three-r128'], setup: `self.THREE = { ...require('three-r128') };` },
  'chart.js': {
    modules: ['chart.js', 'chart.js/helpers'],
    setup: `const { Chart, ...parts } = require('chart.js');
      for (const name in parts) if (!(name in Chart)) Chart[name] = parts[name];
      self.Chart = Object.assign(Chart, { Chart, helpers: require('chart.js/helpers') });`,
  },
  // Our Chart.js has its date adapter, our Recharts has react-is, and Easel compiles `text/babel` itself.
  'chartjs-adapter-date-fns': { modules: [], setup: '' },
  'react-is': { modules: [], setup: '' },
  '@babel/standalone': { modules: [], setup: '' },
  // Every browser that runs Easel has import maps.
  'es-module-shims': { modules: [], setup: '' },
  '@tailwindcss/browser': {
    modules: ['easel/tailwind'],
    setup: `require('easel/tailwind').start({ version: 4 });`,
  },
};

/** The import name of the module that can stand in for an address. */
export function moduleAt(href: string): string | undefined {
  const found = compatibleFile(href);
  if (!found) return undefined;
  const { name, file } = found;
  return canonicalName(isWhole(found) ? name : `${name}/${file.replace(/^(\w+)\/\1$/, '$1')}`);
}

export function scriptAt(href: string): ClassicScript | undefined {
  const found = compatibleFile(href);
  if (!found) return undefined;
  const { name, version, file, query } = found;
  if (name === 'tailwindcss-play') return tailwindPlay(query.get('plugins') ?? '');
  // Only old versions of three.js have classic scripts, so an address without a version means one of those.
  const library = name === 'three' && version === undefined ? 'three-r128' : name;
  if (isWhole(found)) return GLOBALS[library];
  const addon = `${library}/addons/${file.replace(/^examples\/js\//, '')}.js`;
  if (library !== 'three-r128' || !libraryOf(addon)) return undefined;
  return { modules: [addon], setup: `Object.assign(THREE, require('${addon}'));` };
}

/**
 * Whether an address must be left to its CDN although we have a copy. That is so for React, and all that runs on it, in
 * a page that names a package on React which we lack. Such a package is built for the React of its own CDN.
 */
export function belongsToOtherReact(href: string, pageText: string): boolean {
  const isOnReact = (address: string): boolean => ON_REACT.test(packageFileAt(address)?.name ?? '');
  if (!isOnReact(href)) return false;
  const addresses = pageText.match(/\/\/[^\s"'`<>]+/g) ?? [];
  // esm.sh leaves React to the page for an address with a star or with `external=`.
  return addresses.some(
    (address) => isOnReact(address) && !/\/\*|external=|\.css\b/.test(address) && !compatibleFile(address),
  );
}

function tailwindPlay(wanted: string): ClassicScript {
  // The others that its CDN offers have since become part of Tailwind.
  const plugins = ['forms', 'typography']
    .filter((name) => wanted.includes(name))
    .map((name) => `@tailwindcss/${name}`);
  const list = plugins.map((name) => `require('${name}')`).join();
  return {
    modules: ['easel/tailwind', ...plugins],
    setup: `require('easel/tailwind').start({ version: 3, plugins: [${list}] });`,
  };
}

function asGlobal(variable: string, module: string): ClassicScript {
  return { modules: [module], setup: `self.${variable} = require('${module}');` };
}

function isWhole({ name, file }: PackageFile): boolean {
  return ['', 'index', MAIN_FILES[name] ?? name].includes(file.replace(BUILD_FOLDER, '').toLowerCase());
}

function compatibleFile(href: string): PackageFile | undefined {
  const found = packageFileAt(href);
  if (!found) return undefined;
  const { version } = found;
  const name = (found.name === 'three' ? ['three', 'three-r128'] : [found.name]).find((candidate) => {
    const range = Object.hasOwn(VERSIONS, candidate) && VERSIONS[candidate];
    return range && (version === undefined || (version >= range[0] && version <= range[1]));
  });
  return name ? { ...found, name } : undefined;
}

function packageFileAt(href: string): PackageFile | undefined {
  const address = href.replace(/^\/\//, 'https://');
  if (!/^https?:/i.test(address) || !URL.canParse(address)) return undefined;
  const url = new URL(address);
  const [, name, version = '', path = ''] =
    /^((?:@[^/]+\/)?[^/@]+)(?:@([^/]*))?(?:\/(.*))?$/.exec(npmPathOf(url) ?? '') ?? [];
  if (!name) return undefined;
  const number = /^(?:%5E|[\^~rv])?(?:0\.)?(\d+)/.exec(version)?.[1];
  if (!number && !['', 'latest'].includes(version)) return undefined;
  // Below 1, only these count their releases by the minor version.
  if (/^\D*0\./.test(version) && !/^(three|lucide)/.test(name)) return undefined;
  return {
    name: name.replace(/^babel-standalone$/, '@babel/standalone'),
    version: number ? Number(number) : undefined,
    file: path.replace(/\/?(\+esm)?$/, '').replace(BUILD_SUFFIX, ''),
    query: url.searchParams,
  };
}

/** An address in the form `name@version/file`. */
function npmPathOf({ host, pathname }: URL): string | undefined {
  const prefix = Object.hasOwn(NPM_HOSTS, host) && NPM_HOSTS[host];
  if (prefix) return prefix.test(pathname) ? pathname.replace(prefix, '') : undefined;
  if (host === 'cdn.tailwindcss.com') return `tailwindcss-play@${pathname.slice(1)}`;
  if (host === 'threejs.org') return `three${pathname}`;
  if (host === 'd3js.org')
    return /^\/d3\.v\d+\./.test(pathname) ? pathname.replace(/^\/d3\.v(\d+).*/, 'd3@$1') : undefined;
  if (host !== 'cdnjs.cloudflare.com') return undefined;
  const [, name, rest] = /^\/ajax\/libs\/([^/]+)\/(.+)/.exec(pathname) ?? [];
  return name && `${CDNJS_NAMES[name] ?? name.toLowerCase()}@${rest}`;
}
