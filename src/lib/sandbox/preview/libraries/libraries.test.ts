import { describe, expect, test } from 'vitest';
import { scriptAt } from './addresses';
import { librarySummary } from '.';
import { findLibrary } from './find';

const CDNJS = 'https://cdnjs.cloudflare.com/ajax/libs';
const JSDELIVR = 'https://cdn.jsdelivr.net/npm';

test.each([
  ['react-dom/client', 'react-dom'],
  ['chart.js/auto', 'chart.js'],
  ['lodash-es/debounce.js', 'lodash/debounce'],
  ['date-fns/locale/en-GB', 'date-fns/locale/en-GB'],
  ['d3-scale', 'd3'],
  ['three', 'three/old-lights'],
  ['@/components/ui/card.tsx', '@/components/ui/card'],
  ['three/examples/jsm/controls/OrbitControls', 'three/addons/controls/OrbitControls.js'],
  ['https://esm.sh/react@18.2.0?dev', 'react'],
  ['https://esm.sh/v135/react-dom@^19.1.0/client', 'react-dom'],
  ['https://esm.sh/motion@12/react', 'motion/react'],
  ['https://cdn.skypack.dev/lodash', 'lodash'],
  [`${JSDELIVR}/chart.js@4.4.0/auto/+esm`, 'chart.js'],
  ['https://unpkg.com/three@0.160.0/build/three.module.js', 'three'],
  [
    'https://cdn.skypack.dev/three@0.132.2/examples/jsm/controls/OrbitControls.js',
    'three-r128/addons/controls/OrbitControls.js',
  ],
])('%s is the module %s', (specifier, name) => {
  expect(findLibrary(specifier)).toBe(name);
});

test.each([
  'left-pad',
  'constructor',
  'lodash/fp',
  'd3-sankey',
  'easel/tailwind',
  '@/components/ui/sidebar',
  'https://esm.sh/d3@5',
  'https://esm.sh/react@0.17.0',
  'https://esm.sh/react@canary',
  'https://esm.sh/constructor',
  'https://esm.sh.example/react',
  'https://unpkg.com/three@0.160.0/build/three.webgpu.js',
])('%s is no module of ours', (specifier) => {
  expect(findLibrary(specifier)).toBeUndefined();
});

test.each([
  [`${CDNJS}/react-dom/18.2.0/umd/react-dom.production.min.js`, ['react-dom']],
  [`${CDNJS}/babel-standalone/7.23.5/babel.min.js`, []],
  [`${CDNJS}/Chart.js/3.9.1/chart.min.js`, ['chart.js', 'chart.js/helpers']],
  [`${JSDELIVR}/chartjs-adapter-date-fns/dist/chartjs-adapter-date-fns.bundle.min.js`, []],
  [`${CDNJS}/mathjs/11.8.0/math.min.js`, ['mathjs']],
  ['//d3js.org/d3.v7.js', ['d3']],
  ['https://unpkg.com/lucide@0.263.0/dist/umd/lucide.js', ['lucide']],
  [`${JSDELIVR}/three@0.158.0/build/three.min.js`, ['three']],
  ['https://cdn.tailwindcss.com/3.4.16', ['easel/tailwind']],
  ['https://d3js.org/d3.v3.min.js', undefined],
  ['https://d3js.org/topojson.v3.min.js', undefined],
  [`${CDNJS}/Chart.js/2.9.4/Chart.min.js`, undefined],
  [`${CDNJS}/three.js/r99/three.min.js`, undefined],
  [`${JSDELIVR}/three@0.128.0/examples/js/loaders/FBXLoader.js`, undefined],
  [`${JSDELIVR}/tailwindcss@2.2.19/dist/tailwind.min.css`, undefined],
])('the script %s is answered by %j', (href, modules) => {
  expect(scriptAt(href)?.modules).toEqual(modules);
});

describe('a page with a package on React that we lack', () => {
  const react = 'https://esm.sh/react@18';

  test('takes React from its CDN too, and the other libraries from us', () => {
    const page = `import Select from "https://esm.sh/react-select@5";`;
    expect(findLibrary(react, page)).toBeUndefined();
    expect(findLibrary('https://esm.sh/d3@7', page)).toBe('d3');
  });

  test('keeps our React if the package leaves React to the page', () => {
    expect(findLibrary(react, `"${react}/", "https://esm.sh/react-select@5?external=react"`)).toBe('react');
  });
});

test('the error about a missing component lists those that exist', () => {
  expect(librarySummary('@/components/ui/sidebar')).toMatch(/accordion, alert, .* tooltip\.$/);
  expect(librarySummary('left-pad')).toContain('recharts');
});
