import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { normalizePath, type Plugin } from 'vite';
import { builtLibraryPath, type PageLibrary } from '../../src/lib/engines/page-libraries.ts';
import { CATALOGUE } from '../../src/lib/sandbox/preview/libraries/catalogue.ts';
import { listFiles, shortHash } from '../fingerprint.js';
import { credit } from '../licences.ts';
import { bundleLibrary } from './bundle.ts';

const MODULE = 'virtual:page-libraries';
const SCRIPTS = ['scripts/page-libraries', 'scripts/notices'];

/** What a built library was made from. It is built again once the hash of those files differs. */
interface Stamp {
  packages: string[];
  sources: string[];
  hash: string;
}

/** Builds the libraries that pages can import, and provides the address of each. */
export function pageLibraries(): Plugin {
  return {
    name: 'page-libraries',
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
    async load(id) {
      if (id !== `\0${MODULE}`) return undefined;
      // Kit also builds for a server, where no page runs.
      if (this.environment.config.consumer === 'server') return 'export default {};';

      const libraries = Object.keys(CATALOGUE) as PageLibrary[];
      for (const library of libraries) {
        const { packages, sources } = currentStamp(library) ?? (await rebuild(library));
        for (const folder of packages) credit(folder);
        for (const source of sources) this.addWatchFile(resolve(source));
      }
      const imports = libraries.map((library, index) => {
        const path = normalizePath(resolve(builtLibraryPath(library)));
        return `import url${index} from ${JSON.stringify(`${path}?url&no-inline`)};`;
      });
      const entries = libraries.map((library, index) => `'${library}': url${index}`);
      return `${imports.join('\n')}\nexport default { ${entries.join(', ')} };`;
    },
  };
}

function currentStamp(library: PageLibrary): Stamp | undefined {
  const path = builtLibraryPath(library);
  if (!existsSync(path) || !existsSync(`${path}.stamp`)) return undefined;
  const stamp = JSON.parse(readFileSync(`${path}.stamp`, 'utf8')) as Stamp;
  return stamp.hash === hashOf(library, stamp) ? stamp : undefined;
}

async function rebuild(library: PageLibrary): Promise<Stamp> {
  const { built, ...inputs } = await bundleLibrary(library);
  const stamp = { ...inputs, hash: hashOf(library, inputs) };
  const path = builtLibraryPath(library);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, JSON.stringify(built));
  writeFileSync(`${path}.stamp`, JSON.stringify(stamp));
  return stamp;
}

function hashOf(library: PageLibrary, { packages, sources }: Omit<Stamp, 'hash'>): string {
  const files = [
    ...[...packages, 'node_modules/vite'].map((folder) => `${folder}/package.json`),
    ...sources,
    ...SCRIPTS.flatMap((folder) => listFiles(folder).map((name) => `${folder}/${name}`)),
    'scripts/licences.ts',
  ];
  const hashes = files.map((path) => existsSync(path) && shortHash(readFileSync(path)));
  return shortHash(JSON.stringify([CATALOGUE[library], hashes]));
}
