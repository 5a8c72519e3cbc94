// `npm run layers`: checks the imports and folders of the project in the current folder.
import { resolve } from 'node:path';
import { cruise } from 'dependency-cruiser';
import { listFiles } from './fingerprint.js';
import { crowdedFolders, folderCycles, MAX_FILES_IN_FOLDER } from './folder-rules.js';
import { APP, IMPORT_RULES, TESTS } from './import-rules.js';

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

// `app.ts` is left out, since it loads the list of features on purpose.
const imports = modules
  .filter(({ source }) => source.startsWith('src/lib/') && !new RegExp(`${TESTS}|${APP}`).test(source))
  .flatMap(({ source, dependencies }) =>
    dependencies.map(({ resolved }) => ({ from: source, to: resolved })),
  );
const files = ['src', 'tests'].flatMap((folder) => listFiles(folder).map((file) => `${folder}/${file}`));

const faults = [
  ...summary.violations.map(({ rule, from, to }) => `${rule.name}: ${from} → ${to}`),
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
