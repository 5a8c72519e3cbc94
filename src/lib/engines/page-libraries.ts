/** The engines that hold libraries for pages. src/lib/sandbox/preview/libraries/catalogue.ts lists their modules. */
export const PAGE_LIBRARIES = {
  react: { name: 'React', purpose: 'Runs components.' },
  tailwind: { name: 'Tailwind CSS', purpose: 'Styles components and pages.' },
  shadcn: { name: 'shadcn/ui', purpose: 'Provides buttons, cards, dialogs and other controls.' },
  lucide: { name: 'Lucide', purpose: 'Provides icons.' },
  recharts: { name: 'Recharts', purpose: 'Draws charts in components.' },
  chartjs: { name: 'Chart.js', purpose: 'Draws charts.' },
  d3: { name: 'D3', purpose: 'Draws visualisations of data.' },
  three: { name: 'three.js', purpose: 'Draws 3D scenes.' },
  'three-r128': {
    name: 'three.js r128',
    purpose: 'Draws 3D scenes that were written for this older version.',
  },
  motion: { name: 'Motion', purpose: 'Animates components.' },
  lodash: { name: 'Lodash', purpose: 'Sorts, groups and reshapes data.' },
  papaparse: { name: 'Papa Parse', purpose: 'Reads and writes CSV.' },
  'date-fns': { name: 'date-fns', purpose: 'Formats dates and calculates with them.' },
  mathjs: { name: 'Math.js', purpose: 'Evaluates formulas, matrices and units.' },
  forms: { name: 'React Hook Form and Zod', purpose: 'Checks what is entered in forms.' },
};

export type PageLibrary = keyof typeof PAGE_LIBRARIES;

export type LibraryEngineId = `library-${PageLibrary}`;

/** Where the build leaves a library, from the repository's root. */
export function builtLibraryPath(library: string): string {
  return `.svelte-kit/libraries/${library}.json`;
}
