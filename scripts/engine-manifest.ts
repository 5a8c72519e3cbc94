import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { normalizePath, type Plugin, type Rolldown } from 'vite';
import { ENGINES } from '../src/lib/engines/table.ts';
import { splitEngines, type BuiltFile } from './engine-split.ts';
import { shortHash } from './fingerprint.js';

/** Only code and styles lead to other files of the build. */
const HAS_REFERENCES = /\.(m?js|css)$/;

/** Writes the list of each engine's files and their sizes into the build, where scripts/adapter.js picks it up. */
export function engineManifest(): Plugin {
  return {
    name: 'engine-manifest',
    applyToEnvironment: ({ config }) => config.consumer === 'client',
    writeBundle({ dir = '' }, bundle) {
      const files = Object.values(bundle).map((output) => describe(output, dir));
      const sizes = Object.entries(splitEngines(files, ENGINES)).map(([id, paths]) => [
        id,
        Object.fromEntries(paths.map((path) => [path, statSync(join(dir, path)).size])),
      ]);
      const json = JSON.stringify(Object.fromEntries(sizes));
      writeFileSync(join(dir, `_app/immutable/engines.${shortHash(json)}.json`), json);
    },
  };
}

function describe(output: Rolldown.OutputChunk | Rolldown.OutputAsset, folder: string): BuiltFile {
  const path = output.fileName;
  const text = HAS_REFERENCES.test(path) ? readFileSync(join(folder, path), 'utf8') : '';
  if (output.type === 'asset') return { path, text, sources: output.originalFileNames.map(fromRoot) };
  const { facadeModuleId, moduleIds, imports, isEntry } = output;
  // The module of a `?url` import is only the asset's address.
  const modules = [facadeModuleId ?? [], moduleIds].flat().filter((id) => !/[?&]url\b/.test(id));
  const entryModule = facadeModuleId ? fromRoot(facadeModuleId) : undefined;
  return { path, text, sources: modules.map(fromRoot), entryModule, imports, isEntry };
}

/** A package's file is named from `node_modules`, even if that folder is a link to another place. */
function fromRoot(id: string): string {
  const path = normalizePath(relative('.', resolve(id.replace(/\?.*/, ''))));
  return path.replace(/^.*?(?=node_modules\/)/, '');
}
