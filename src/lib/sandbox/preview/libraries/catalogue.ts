/** What each library offers. The build (scripts/page-libraries/) reads this too. */
import type { PageLibrary } from '../../../engines/page-libraries.ts';

/** A library as the build leaves it. */
export interface BuiltLibrary {
  /** By import name. Chunks that its modules share have names that start with `easel/`. */
  modules: Record<string, BuiltModule>;
  /** The licences of the packages in it. */
  notices: string;
}

export interface BuiltModule {
  /** CommonJS, which can be wrapped both as an ES module and as a classic script. */
  code: string;
  imports: string[];
  exports: string[];
}

/** The files in each folder of sources/shadcn/. */
const SHADCN = {
  display: 'alert avatar badge breadcrumb card chart progress skeleton table',
  forms:
    'button calendar checkbox form input label radio-group select slider switch textarea toggle toggle-group',
  layout: 'accordion aspect-ratio collapsible pagination scroll-area separator tabs',
  overlays: 'alert-dialog command dialog drawer dropdown-menu hover-card popover sheet toast tooltip',
};

const OLD_THREE_ADDONS = `
  controls/OrbitControls controls/TrackballControls controls/PointerLockControls controls/DragControls
  controls/FlyControls controls/FirstPersonControls controls/TransformControls
  loaders/GLTFLoader loaders/OBJLoader loaders/STLLoader renderers/CSS2DRenderer renderers/CSS3DRenderer
  postprocessing/EffectComposer postprocessing/Pass postprocessing/RenderPass postprocessing/ShaderPass
  postprocessing/MaskPass postprocessing/UnrealBloomPass
  shaders/CopyShader shaders/FXAAShader shaders/LuminosityHighPassShader
  geometries/RoundedBoxGeometry geometries/ConvexGeometry environments/RoomEnvironment
  math/ImprovedNoise math/SimplexNoise objects/Sky objects/Water objects/Reflector utils/BufferGeometryUtils`;

const THREE_ADDONS = `${OLD_THREE_ADDONS} controls/MapControls loaders/FontLoader geometries/TextGeometry
  postprocessing/OutputPass libs/stats.module libs/lil-gui.module.min`;

/** For each library, the source of each import name: a package, or a path in sources/. */
export const CATALOGUE: Record<PageLibrary, Record<string, string>> = {
  react: {
    ...packages('react prop-types'),
    'react/jsx-runtime': './react/jsx-runtime.ts',
    'react-dom': './react/dom.ts',
  },
  tailwind: {
    'easel/tailwind': './tailwind/runtime.ts',
    'easel/tailwind-app': './tailwind/app.ts',
    ...packages('@tailwindcss/forms @tailwindcss/typography'),
  },
  shadcn: {
    ...packages('clsx class-variance-authority tailwind-merge'),
    '@radix-ui/react-slot': 'radix-ui/slot',
    '@/lib/utils': './shadcn/common/utils.ts',
    '@/components/ui': './shadcn/index.ts',
    ...Object.fromEntries(
      Object.entries(SHADCN).flatMap(([folder, names]) =>
        words(names).map((name) => [`@/components/ui/${name}`, `./shadcn/${folder}/${name}.tsx`]),
      ),
    ),
  },
  lucide: { 'lucide-react': './icons/react.ts', lucide: './icons/plain.ts' },
  recharts: { recharts: './recharts.tsx' },
  chartjs: { 'chart.js': './chart.ts', ...packages('chart.js/helpers react-chartjs-2') },
  d3: packages('d3'),
  three: { ...three('three', THREE_ADDONS), 'three/old-lights': './three-lights.ts' },
  'three-r128': three('three-r128', OLD_THREE_ADDONS),
  motion: packages('motion motion/react'),
  lodash: packages('lodash'),
  papaparse: packages('papaparse'),
  'date-fns': { ...packages('date-fns'), 'date-fns/locale': './date-locales.ts' },
  mathjs: packages('mathjs'),
  forms: packages('react-hook-form @hookform/resolvers/zod zod'),
};

export function libraryOf(name: string): PageLibrary | undefined {
  const libraries = Object.keys(CATALOGUE) as PageLibrary[];
  return libraries.find((library) => Object.hasOwn(CATALOGUE[library], name));
}

function three(name: string, addons: string): Record<string, string> {
  const entries = words(addons).map((path) => [
    `${name}/addons/${path}.js`,
    `${name}/examples/jsm/${path}.js`,
  ]);
  return { ...packages(name), ...Object.fromEntries(entries) };
}

function packages(names: string): Record<string, string> {
  return Object.fromEntries(words(names).map((name) => [name, name]));
}

function words(text: string): string[] {
  return text.trim().split(/\s+/);
}
