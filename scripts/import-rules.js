/** What may import what, as rules for dependency-cruiser. docs/architecture.md shows the same layers as a diagram. */

/** From top to bottom. A folder imports only from later rows, and never from another folder of its own row. */
const LAYERS = [
  ['routes/'],
  ['lib/features/'],
  ['hooks\\.client\\.ts'],
  ['lib/ui/'],
  ['lib/app\\.ts'],
  ['lib/agent/', 'lib/sync/', 'lib/import/'],
  ['lib/backup/'],
  ['lib/export/'],
  ['lib/workspace/', 'lib/search/'],
  ['lib/models/', 'lib/git-hosts/', 'lib/sandbox/', 'lib/store/', 'lib/markdown/'],
  ['lib/engines/'],
  ['lib/domain/'],
  ['lib/base/'],
];

export const TESTS = '\\.(test|spec)\\.ts$';
export const APP = '^src/lib/app\\.ts$';
const AGENT_LIST = '^src/lib/features/agent\\.ts$';
const UI_LIST = '^src/lib/features/ui\\.ts$';
const FEATURE_INTERFACE = '^src/lib/features/(ui\\.ts$|[^/]+/(ui\\.ts$|components/))';

const layerRules = LAYERS.slice(1).flatMap((row, index) =>
  row.map((folder) => ({
    name: 'imports-point-down',
    from: { path: `^src/${folder}`, pathNot: TESTS },
    to: {
      path: `^src/(${LAYERS.slice(0, index + 2)
        .flat()
        .join('|')})`,
      // The next rules say who may import the two lists.
      pathNot: [`^src/${folder}`, AGENT_LIST, UI_LIST],
    },
  })),
);

/** @typedef {{ path?: string | string[], pathNot?: string | string[] }} Paths */

/** @type {{ name: string, from: Paths, to: Paths }[]} */
const PATH_RULES = [
  ...layerRules,
  {
    name: 'every-folder-is-in-a-layer',
    from: {},
    to: { path: '^src/lib/', pathNot: `^src/(${LAYERS.flat().join('|')})` },
  },
  {
    name: 'only-app-ts-imports-the-agent-list',
    from: { pathNot: [APP, TESTS] },
    to: { path: AGENT_LIST },
  },
  {
    name: 'only-entry-points-import-the-ui-list',
    from: { pathNot: ['^src/(routes/\\+layout\\.svelte|hooks\\.client\\.ts)$', TESTS] },
    to: { path: UI_LIST },
  },
  {
    name: 'logic-knows-no-interface',
    from: { path: '^src/lib/', pathNot: ['^src/lib/ui/', FEATURE_INTERFACE, TESTS] },
    to: { path: ['^\\$app/|node_modules/(svelte|@sveltejs)/', '^src/lib/ui/', FEATURE_INTERFACE] },
  },
  {
    name: 'kit-stands-alone',
    from: { path: '^src/lib/ui/kit/' },
    to: { path: '^src/', pathNot: '^src/lib/(ui/kit|domain|base)/' },
  },
  {
    name: 'source-imports-no-test',
    from: { path: '^src/', pathNot: TESTS },
    to: { path: `^tests/|${TESTS}` },
  },
];

const NO_CYCLES = {
  name: 'no-cycles',
  // A tree draws its folders by using itself.
  from: { pathNot: '/FileTree\\.svelte$' },
  // Types leave no trace in the build, so within a folder they cannot close a cycle.
  to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
};

/** @type {import('dependency-cruiser').IForbiddenRuleType[]} */
export const IMPORT_RULES = /** @type {never} */ (
  [...PATH_RULES, NO_CYCLES].map((rule) => ({ severity: 'error', ...rule }))
);

/**
 * The names of the rules that an import breaks, for one that dependency-cruiser cannot see.
 * @param {string} from
 * @param {string} to
 * @returns {string[]}
 */
export function rulesBrokenBy(from, to) {
  return PATH_RULES.filter((rule) => isAmong(from, rule.from) && isAmong(to, rule.to)).map(
    ({ name }) => name,
  );
}

/**
 * @param {string} file
 * @param {Paths} paths
 * @returns {boolean}
 */
function isAmong(file, { path = '', pathNot = [] }) {
  return (
    [path].flat().some((pattern) => file.match(pattern)) &&
    ![pathNot].flat().some((pattern) => file.match(pattern))
  );
}
