import { appHead, loadLibraries } from '../libraries';
import type { PageScripts } from '../messages';
import type { Page } from './build-page';
import type { Bundle } from './host';
import { dataBlock, LOADER } from './loader';

/** The part of a page that stays the same from one edit to the next. */
interface Libraries {
  key: string;
  head: string;
  block: string;
  warmUp: string;
}

/** These do nothing to the page as they start, so a spare frame may start them. It only compiles the others. */
const INERT = /^(react|react-dom|recharts|lucide-react|@\/components\/ui\/.*)$/;
const NO_SCRIPTS: PageScripts = { modules: {}, classic: {}, aliases: {}, inline: {} };

let latest: Libraries | undefined;

/** Completes a bundle's markup. */
export async function addLibraries(bundle: Bundle): Promise<Pick<Page, 'markup' | 'warm'>> {
  const {
    markup: [before, after],
    scripts,
    isComponent,
  } = bundle;
  const key = JSON.stringify([bundle.libraries, bundle.needsTailwind]);
  const { head, block, warmUp } = (latest = latest?.key === key ? latest : { key, ...(await load(bundle)) });
  const markup = before + head + (scripts ? block + scripts + LOADER : '') + after;
  if (!isComponent) return { markup };
  return { markup, warm: { warmUp, markup: before + dataBlock({}) + scripts + LOADER + after } };
}

async function load({ libraries, needsTailwind }: Bundle): Promise<Omit<Libraries, 'key'>> {
  const [head, modules] = await Promise.all([needsTailwind ? appHead() : '', loadLibraries(libraries)]);
  const block = dataBlock(Object.fromEntries(modules));
  const imports = libraries.filter((name) => INERT.test(name)).map((name) => `import "${name}";`);
  const start = `<script type="module">${imports.join('')}
    for (const href of Object.values(window[Symbol.for('easel.scripts')].addresses))
      document.head.append(Object.assign(document.createElement('link'), { rel: 'modulepreload', href }));
  </script>`;
  return { head, block, warmUp: `${head}${block}${dataBlock(NO_SCRIPTS)}${LOADER}${start}<body>` };
}
