import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { normalizePath, type Plugin } from 'vite';

const PACKAGE_FOLDER = /^(?:.*\/)?node_modules\/(?:@[^/]+\/)?[^/]+/;
const NOTICE_FILE = /^(licen[cs]e|copying|notice|third.?party)/i;

/** Packages whose published code already includes their dependencies, which the build therefore never sees. */
const PREBUNDLED = ['@aiden0z/pptx-renderer', 'just-bash', 'mermaid'];

/** The notices that a package should have at its top, and has not. */
const MISSING_NOTICES: Record<string, string> = {
  '@myriaddreamin/typst-ts-web-compiler': 'scripts/notices/typst.txt',
  franc: 'scripts/notices/franc.txt',
  'javascript-natural-sort': 'scripts/notices/natural-sort.txt',
  katex: 'scripts/notices/katex-fonts.txt',
  'pdfjs-dist': 'node_modules/pdfjs-dist/standard_fonts/LICENSE_FOXIT',
  seedrandom: 'scripts/notices/seedrandom.txt',
  three: 'scripts/notices/three.txt',
  'victory-vendor': 'scripts/notices/victory-vendor.txt',
};

/** No package of shadcn/ui is installed, but our components for pages take their names and many classes from it. */
export const SHADCN_LICENCE = {
  heading: 'shadcn/ui, adapted (MIT)\nSource: https://github.com/shadcn-ui/ui\n',
  texts: [readFileSync('scripts/notices/shadcn.txt', 'utf8')],
};

interface Manifest {
  name: string;
  version: string;
  license?: string;
  dependencies?: Record<string, string>;
}

/** The folders of the packages that any bundle has used. Workers and the sandbox's scripts are built apart. */
const used = new Set<string>();

/**
 * Notes the packages in a bundle. In the app's own bundle, which is finished last, it writes the licences and notices
 * of them all to `licences.txt`. Vite's `build.license` would miss the other bundles, and every file of notices.
 */
export function licences({ write = false } = {}): Plugin {
  return {
    name: 'licences',
    applyToEnvironment: ({ config }) => config.consumer === 'client',
    generateBundle(_, bundle) {
      for (const file of Object.values(bundle))
        for (const source of file.type === 'asset' ? file.originalFileNames : file.moduleIds) {
          const folder = packageFolderOf(source);
          if (folder) credit(folder);
        }
      if (write) this.emitFile({ type: 'asset', fileName: 'licences.txt', source: allNotices() });
    },
  };
}

/** The folder of the package that a module of a bundle comes from. */
export function packageFolderOf(source: string): string | undefined {
  return source.startsWith('\0') ? undefined : PACKAGE_FOLDER.exec(normalizePath(source))?.[0];
}

/** Adds a package to `licences.txt`. */
export function credit(folder: string): void {
  used.add(folder);
}

function allNotices(): string {
  const included = new Set(PREBUNDLED.map((name) => `node_modules/${name}`));
  for (const folder of included)
    for (const name of Object.keys(manifestOf(folder).dependencies ?? {}))
      included.add([`${folder}/node_modules/${name}`].find(existsSync) ?? `node_modules/${name}`);
  const notices = new Set([...used, ...included].map(noticeOf));
  notices.add([SHADCN_LICENCE.heading, ...SHADCN_LICENCE.texts].join('\n'));
  return [readFileSync('LICENSE', 'utf8'), ...[...notices].sort()].join(`\n${'='.repeat(80)}\n`);
}

/** The entry of the package in a folder. */
export function noticeOf(folder: string): string {
  const { heading, texts } = licenceOf(folder);
  return [heading, ...texts].join('\n');
}

/** What a package is and where its source is, and the texts of its licences and notices. */
export function licenceOf(folder: string): { heading: string; texts: string[] } {
  const { name, version, license = 'see below' } = manifestOf(folder);
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => NOTICE_FILE.test(entry.name))
    .flatMap((entry) =>
      entry.isDirectory() ? readdirSync(join(folder, entry.name), { withFileTypes: true }) : entry,
    )
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'));
  const missing = MISSING_NOTICES[name];
  if (missing) texts.push(readFileSync(missing, 'utf8'));
  const source = `Source: https://www.npmjs.com/package/${name}/v/${version}`;
  return { heading: `${name} ${version} (${license})\n${source}\n`, texts };
}

function manifestOf(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Manifest;
}
