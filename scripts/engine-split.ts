/** Works out which files of a build belong to which engine of src/lib/engines/table.ts. */
import { posix } from 'node:path';

export interface BuiltFile {
  /** Its path inside the build. */
  path: string;
  /** The modules or assets that it was made from, as paths from the repository's root. */
  sources: string[];
  /** The module that a chunk was made for, if it was made for one `import()`. */
  entryModule?: string;
  /** Its code or styles. A file leads to every file whose name it holds, which also covers workers and assets. */
  text: string;
  /** The paths of the chunks that it imports statically. */
  imports?: string[];
  /** Whether the app starts here. */
  isEntry?: boolean;
}

/** Gives each engine the files that its sources name, and all that these lead to and the app does not. */
export function splitEngines(
  files: BuiltFile[],
  engines: Record<string, { sources: string[] }>,
): Record<string, string[]> {
  const starts = Object.entries(engines).map(([id, { sources }]) => ({
    id,
    named: sources.flatMap((source) => filesFrom(files, source, id)),
  }));
  const engineOf = new Map(starts.flatMap(({ id, named }) => named.map(({ path }) => [path, id])));
  const references = referencesOf(files);
  const sourcesOf = (file: BuiltFile): string[] => engines[engineOf.get(file.path) ?? '']?.sources ?? [];
  // Whatever loads such a file with `import()` or by its address has called `requireEngine` first.
  const loadsOnDemand = (file: BuiltFile): boolean =>
    sourcesOf(file).some((named) => !file.entryModule || covers(named, file.entryModule));
  const next = (file: BuiltFile): BuiltFile[] =>
    (references.get(file) ?? []).filter(
      (target) => !loadsOnDemand(target) || file.imports?.includes(target.path),
    );

  const app = reach(
    files.filter(({ isEntry }) => isEntry),
    next,
  );
  for (const file of app) {
    const source = file.sources.find((each) => sourcesOf(file).some((named) => covers(named, each)));
    if (!source) continue;
    const id = engineOf.get(file.path);
    throw new Error(
      `The app imports ${source} statically, but it is part of the engine "${id}". Use import().`,
    );
  }
  return Object.fromEntries(
    starts.map(({ id, named }) => {
      const own = reach(named, (file) => next(file).filter((target) => !app.has(target)));
      return [id, [...own].map(({ path }) => path).sort()];
    }),
  );
}

function filesFrom(files: BuiltFile[], source: string, id: string): BuiltFile[] {
  const found = files.filter(({ sources }) => sources.some((each) => covers(source, each)));
  if (found.length === 0) throw new Error(`The engine "${id}" names ${source}, which is not in the build.`);
  return found;
}

function covers(named: string, source: string): boolean {
  return named.endsWith('/') ? source.startsWith(named) : source === named;
}

/** Names in a build hold a hash, so one that appears in a file's text is a reference. */
function referencesOf(files: BuiltFile[]): Map<BuiltFile, BuiltFile[]> {
  const byName = new Map<string, BuiltFile[]>();
  for (const file of files) {
    const name = posix.basename(file.path);
    byName.set(name, [...(byName.get(name) ?? []), file]);
  }
  const namedIn = (text: string): BuiltFile[] =>
    [...new Set(text.match(/[\w.-]+/g))].flatMap((word) => byName.get(word) ?? []);
  return new Map(files.map((file) => [file, namedIn(file.text)]));
}

function reach(from: BuiltFile[], next: (file: BuiltFile) => BuiltFile[]): Set<BuiltFile> {
  const reached = new Set(from);
  // A loop over a set also visits what is added meanwhile.
  for (const file of reached) for (const target of next(file)) reached.add(target);
  return reached;
}
