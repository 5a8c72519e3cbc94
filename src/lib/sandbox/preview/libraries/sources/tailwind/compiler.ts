import { compile, type Config } from 'tailwindcss';
import preflight from 'tailwindcss/preflight.css?raw';
import theme from 'tailwindcss/theme.css?raw';
import { asVersion3, fromVersion3 } from './version-3';
import version3 from './version-3.css?raw';

export interface Setup {
  /** The version whose meaning a class has, where the two differ. Classes of either version work in both. */
  version: 3 | 4;
  plugins?: Config['plugins'];
  /** More of Tailwind's CSS, which comes before the page's own. */
  css?: string;
}

/** Gives the style sheet for these classes, and for all that it was given before. */
export type Compiler = (classes: string[]) => string;

/** What a page writes to load Tailwind, which it has already, and imports that cannot follow other rules. */
const LOADING = /@tailwind\s+\w+\s*;|@import\s+(?:url\([^)]*\)|"[^"]*"|'[^']*')[^;]*;/g;

export async function createCompiler(setup: Setup, config: object, pageCss: string): Promise<Compiler> {
  const {
    corePlugins,
    plugins = [],
    content: _content,
    prefix: _prefix,
    ...rest
  } = config as Config & { corePlugins?: { preflight?: boolean } };
  const module = { ...rest, plugins: [...(setup.plugins ?? []), ...plugins] };
  const isConfigured = Object.keys(rest).length > 0 || module.plugins.length > 0;
  const isVersion3 = setup.version === 3;
  const own = pageCss.replace(LOADING, '');
  const css = [
    '@layer theme, base, components, utilities;',
    `@layer theme { ${theme} }`,
    corePlugins?.preflight === false ? '' : `@layer base { ${preflight} }`,
    isVersion3 ? version3 : '',
    setup.css ?? '',
    isConfigured ? '@config "page";' : '',
    isVersion3
      ? `${fromVersion3(own)}\n@tailwind utilities;`
      : `@layer utilities { @tailwind utilities; }\n${own}`,
  ].join('\n');
  const { build } = await compile(css, {
    loadModule: async (path, base, kind) => {
      if (kind === 'plugin') throw new Error(`The plugin ${path} is not built into Easel.`);
      return { path, base, module };
    },
  });
  return isVersion3 ? (classes) => asVersion3(build(classes)) : build;
}
