// `npm run layers`: checks the imports and folders of the project in the current folder.
import { resolve } from 'node:path';
import { cruise } from 'dependency-cruiser';
import { listFiles } from './fingerprint.js';
import { crowdedFolders, folderCycles, MAX_FILES_IN_FOLDER } from './folder-rules.js';
import { APP, IMPORT_RULES, rulesBrokenBy, TESTS } from './import-rules.js';
import { typeImportsOf } from './svelte-type-imports.js';

const { output } = await cruise(
  ['src'],
  {
    validate: true,
    ruleSet: { forbidden: IMPORT_RULES },
    doNotFollow: { path: 'node_modules|^tests/' },
    tsPreCompilationDeps: true,
  },
  {
    alias: { $lib: resolve('src/lib') },
    exportsFields: ['exports'],
    conditionNames: ['svelte', 'import', 'default'],
  },
);
const { modules, summary } = /** @type {import('dependency-cruiser').ICruiseResult} */ (output);

const cruised = modules.flatMap(({ source, dependencies }) =>
  dependencies.map(({ resolved }) => ({ from: source, to: resolved })),
);
const typeOnly = modules
  .filter(({ source }) => /^src\/.*\.svelte$/.test(source))
  .flatMap(({ source, dependencies }) =>
    typeImportsOf(source)
      .filter((to) => !dependencies.some(({ resolved }) => resolved === to))
      .map((to) => ({ from: source, to })),
  );
// `app.ts` is left out, since it loads the list of features on purpose.
const imports = [...cruised, ...typeOnly].filter(
  ({ from }) => from.startsWith('src/lib/') && !new RegExp(`${TESTS}|${APP}`).test(from),
);
const files = ['src', 'tests'].flatMap((folder) => listFiles(folder).map((file) => `${folder}/${file}`));

const faults = [
  ...summary.violations.map(({ rule, from, to }) => `${rule.name}: ${from} → ${to}`),
  ...typeOnly.flatMap(({ from, to }) => rulesBrokenBy(from, to).map((name) => `${name}: ${from} → ${to}`)),
  ...folderCycles(imports).map((cycle) =>
    ['These imports form a cycle between folders:', ...cycle.map(({ from, to }) => `  ${from} → ${to}`)].join(
      '\n',
    ),
  ),
  ...crowdedFolders(files.filter((file) => !file.startsWith('tests/fixtures/'))).map(
    ([folder, count]) =>
      `${folder} has ${count} files. Give it subfolders, of at most ${MAX_FILES_IN_FOLDER} each.`,
  ),
];

console.log(faults.join('\n') || `The ${imports.length} imports of src/lib keep to the rules.`);
process.exitCode = faults.length > 0 ? 1 : 0;
