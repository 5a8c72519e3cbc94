/** From top to bottom. A folder imports only from later rows, and never from its own row. */
const LAYERS = [
  ['routes/'],
  ['lib/ui/'],
  ['lib/app\\.ts'],
  ['lib/agent/', 'lib/transfer/'],
  ['lib/workspace/', 'lib/search/'],
  ['lib/models/', 'lib/sandbox/', 'lib/store/', 'lib/markdown/'],
  ['lib/domain/'],
];

const TESTS = '\\.(test|spec)\\.ts$';

const layerRules = LAYERS.slice(1).flatMap((row, index) =>
  row.map((folder) => ({
    name: 'imports-point-down',
    from: { path: `^src/${folder}`, pathNot: TESTS },
    to: {
      path: `^src/(${LAYERS.slice(0, index + 2)
        .flat()
        .join('|')})`,
      pathNot: `^src/${folder}`,
    },
  })),
);

const rules = [
  ...layerRules,
  {
    name: 'no-cycles',
    // A tree draws its folders by using itself.
    from: { pathNot: '/FileTree\\.svelte$' },
    // Types leave no trace in the build, so they cannot close a cycle.
    to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
  },
  {
    name: 'only-the-interface-knows-svelte',
    from: { path: '^src/lib/', pathNot: '^src/lib/ui/' },
    to: { path: '^\\$app/|node_modules/(svelte|@sveltejs)/' },
  },
  {
    name: 'kit-imports-no-feature',
    from: { path: '^src/lib/ui/kit/' },
    to: { path: '^src/', pathNot: '^src/lib/(ui/kit|domain)/' },
  },
  {
    name: 'source-imports-no-test',
    from: { path: '^src/', pathNot: TESTS },
    to: { path: `^tests/|${TESTS}` },
  },
];

/** @type {import('dependency-cruiser').IConfiguration} */
export default {
  forbidden: rules.map((rule) => ({ severity: 'error', ...rule })),
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    webpackConfig: { fileName: 'scripts/aliases.js' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['svelte', 'import', 'default'] },
  },
};
