import urls from 'virtual:page-libraries';
import { TemporaryError } from '$lib/base/errors';
import { PAGE_LIBRARIES, type PageLibrary } from '$lib/engines/page-libraries';
import { requireEngine } from '$lib/engines/store';
import { libraryOf, type BuiltLibrary, type BuiltModule } from './catalogue';

/** Built modules by name, and the libraries that they are from. */
export interface Loaded {
  modules: Map<string, BuiltModule>;
  libraries: Map<PageLibrary, BuiltLibrary>;
}

/** A preview is rebuilt on every edit, so a library stays in memory once it has been read. */
const opened = new Map<PageLibrary, Promise<BuiltLibrary>>();

/** Loads modules of the catalogue with all that they import. */
export async function loadModules(names: string[]): Promise<Loaded> {
  const loaded: Loaded = { modules: new Map(), libraries: new Map() };
  // Downloads run side by side, while the modules are added in an order that does not depend on them.
  await Promise.all(names.flatMap((name) => libraryOf(name) ?? []).map(open));

  async function add(name: string, importer?: PageLibrary): Promise<void> {
    if (loaded.modules.has(name)) return;
    const id = libraryOf(name) ?? importer;
    const library = id && (await open(id));
    const module = library?.modules[name];
    if (!id || !library || !module) throw new Error(`Easel has no library “${name}”.`);
    loaded.libraries.set(id, library);
    loaded.modules.set(name, module);
    for (const imported of module.imports) await add(imported, id);
  }
  for (const name of names) await add(name);
  return loaded;
}

function open(id: PageLibrary): Promise<BuiltLibrary> {
  const library = opened.get(id) ?? read(id);
  opened.set(id, library);
  library.catch(() => opened.delete(id));
  return library;
}

async function read(id: PageLibrary): Promise<BuiltLibrary> {
  await requireEngine(`library-${id}`);
  const response = await fetch(urls[id]).catch(() => undefined);
  if (response?.ok) return (await response.json()) as BuiltLibrary;
  throw new TemporaryError(`${PAGE_LIBRARIES[id].name} could not be loaded. Reload Easel while online.`);
}
