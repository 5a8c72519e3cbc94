import { builtLibraryPath, PAGE_LIBRARIES, type LibraryEngineId } from './page-libraries.ts';
import { deviceEngineId } from './wllama-builds.ts';

/**
 * An engine is a large library that most visits never need, such as the one that draws PDF pages. The app is stored for
 * offline use without it. It is downloaded whole on first use, kept through updates, and listed in Settings.
 *
 * To add one, add a row below, and await `requireEngine` (store.ts) before anything loads its files:
 *
 *     await requireEngine('pdf');
 *     const drawing = await import('./drawing');
 */
export interface Engine {
  /** Its title in Settings and in errors, such as "PDF viewer". */
  name: string;
  /** One sentence that tells the user what needs it. */
  purpose: string;
  /**
   * Where the engine begins, as paths from the repository's root. A path that ends in `/` stands for a whole folder.
   *
   * - For code, name a module that is only ever loaded with `import()`, such as `src/lib/workspace/formats/pdf/drawing.ts`.
   * - For a `?url` asset, name its source, such as `node_modules/pdfjs-dist/cmaps/`.
   * - For a bundle or script of scripts/sandbox-assets.ts, name `.svelte-kit/sandbox/<its name>.txt`.
   *
   * The build adds every chunk, worker, style sheet and asset that only these lead to, so one module is often enough.
   * It fails if a path matches no file of the build, or if the app imports one of them statically.
   */
  sources: string[];
  /** Whether this browser has a use for it. Settings offers only such engines. */
  suitsBrowser?(): boolean;
  /** Whether it is a library for pages. Settings folds those into one row. */
  isPageLibrary?: boolean;
}

/** Each key names a cache in users' browsers, so a key that has been released must stay. */
const TABLE = {
  'device-models': {
    name: 'On-device models',
    purpose: 'Runs the models that you store on this device.',
    sources: ['node_modules/@wllama/wllama/esm/wasm/wllama.wasm'],
    suitsBrowser: () => deviceEngineId() === 'device-models',
  },
  'device-models-compat': {
    name: 'On-device models (compatible build)',
    purpose: 'Runs the models that you store on this device, in browsers that cannot use the faster build.',
    sources: ['node_modules/@wllama/wllama-compat/wasm/wllama.wasm'],
    suitsBrowser: () => deviceEngineId() === 'device-models-compat',
  },
  javascript: {
    name: 'JavaScript runner',
    purpose: 'Runs JavaScript and TypeScript scripts, and node in Bash.',
    sources: ['.svelte-kit/sandbox/javascript.txt', '.svelte-kit/sandbox/node-process.txt'],
  },
  compiler: {
    name: 'TypeScript and JSX compiler',
    purpose: 'Compiles TypeScript and JSX, for previews and scripts.',
    // The small checker comes with it, so that an app which previews offline can be checked offline too.
    sources: ['node_modules/esbuild-wasm/esbuild.wasm', '.svelte-kit/sandbox/page-check.txt'],
  },
  'page-check': {
    name: 'Page checker',
    purpose: 'Lets the agent look at a page and try its controls.',
    sources: ['.svelte-kit/sandbox/page-check.txt'],
  },
  pdf: {
    name: 'PDF viewer',
    purpose: 'Draws the pages of a PDF, for you and for models that can see.',
    sources: ['src/lib/workspace/formats/pdf/drawing.ts', 'src/lib/features/pdf/page-list.ts'],
  },
  word: {
    name: 'Word viewer',
    purpose: 'Draws the pages of a Word document.',
    sources: ['.svelte-kit/sandbox/word-viewer.txt'],
  },
  'word-export': {
    name: 'Word export',
    purpose: 'Writes a Markdown canvas as a Word document.',
    sources: ['src/lib/features/document-export/word/write.ts'],
  },
  slides: {
    name: 'PowerPoint viewer',
    purpose: 'Draws the slides of a presentation.',
    sources: ['.svelte-kit/sandbox/slide-viewer.txt'],
  },
  'pdf-export': {
    name: 'PDF export',
    purpose: 'Typesets a document as a PDF, with fonts for Latin, Greek, Cyrillic, code and math.',
    sources: ['src/lib/features/document-export/pdf/typeset.ts'],
  },
  'pdf-fonts-scripts': {
    name: 'Arabic, Hebrew, Devanagari and Thai fonts',
    purpose: 'Sets these scripts in an exported PDF.',
    sources: [
      'node_modules/@expo-google-fonts/amiri/',
      'node_modules/@expo-google-fonts/noto-serif-hebrew/',
      'node_modules/@expo-google-fonts/noto-sans-devanagari/',
      'node_modules/@expo-google-fonts/noto-sans-thai/',
    ],
  },
  'pdf-fonts-symbols': {
    name: 'Symbol and emoji fonts',
    purpose: 'Sets emoji and rare symbols in an exported PDF.',
    sources: [
      'node_modules/@expo-google-fonts/noto-emoji/',
      'node_modules/@expo-google-fonts/noto-sans-symbols-2/',
    ],
  },
  'pdf-fonts-chinese': {
    name: 'Chinese font',
    purpose: 'Sets simplified and traditional Chinese in an exported PDF.',
    sources: ['node_modules/@embedpdf/fonts-sc/'],
  },
  'pdf-fonts-japanese': {
    name: 'Japanese font',
    purpose: 'Sets Japanese in an exported PDF.',
    sources: ['node_modules/@embedpdf/fonts-jp/'],
  },
  'pdf-fonts-korean': {
    name: 'Korean font',
    purpose: 'Sets Korean in an exported PDF.',
    sources: ['node_modules/@embedpdf/fonts-kr/'],
  },
} satisfies Record<string, Engine>;

const LIBRARIES = Object.fromEntries(
  Object.entries(PAGE_LIBRARIES).map(([library, about]): [string, Engine] => [
    `library-${library}`,
    { ...about, sources: [builtLibraryPath(library)], isPageLibrary: true },
  ]),
) as Record<LibraryEngineId, Engine>;

export type EngineId = keyof typeof TABLE | LibraryEngineId;

export const ENGINES: Record<EngineId, Engine> = { ...TABLE, ...LIBRARIES };
