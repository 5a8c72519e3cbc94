import { baseName, withoutExtension } from '$lib/domain/paths';

/** Folders whose name says nothing about the page. */
const USUAL_FOLDER = /^(src|public|dist)$/i;

/** The name of an exported file, and its title if it has none. An index page is named after its folder. */
export function pageName(path: string): string {
  const name = withoutExtension(baseName(path));
  if (name.toLowerCase() !== 'index') return name;
  const folders = path.split('/').slice(0, -1);
  return folders.findLast((folder) => !USUAL_FOLDER.test(folder)) ?? name;
}
