/** Finds the pages that a component is part of. It only feeds advice, so it reads imports without parsing or building. */
import { linkedPath } from '$lib/domain/links';
import { isPage } from '$lib/workspace/preview/access';
import type { Site } from './site';

const SOURCE = /\.(html?|m?[jt]s|[jt]sx)$/i;
const MAX_SOURCE_BYTES = 500_000;
const IMPORT = /\b(?:from|import|src)[\s=(]{0,20}["']([^"'\n]{1,300})["']/g;
const FROM_ROOT = /^@?\//;

/** An import may leave out the extension or `index`. */
const stemOf = (path: string): string => path.replace(/(\/index)?(\.(m?[jt]s|[jt]sx))?$/i, '');

function leadsTo(specifier: string, from: string, path: string): boolean {
  const stem = stemOf(path);
  if (!FROM_ROOT.test(specifier)) return stemOf(linkedPath(specifier, from) ?? '') === stem;
  // Any folder above the importer may be the root of a project, and `@/` may be its `src`.
  const rest = stemOf(specifier.replace(FROM_ROOT, ''));
  return (
    `/${stem}`.endsWith(`/${rest}`) && from.startsWith(stem.slice(0, -rest.length).replace(/src\/$/, ''))
  );
}

/** The outermost pages that import `path`, directly or through other files. */
export async function pagesUsing(site: Site, path: string): Promise<string[]> {
  const imports = new Map<string, string[]>();
  for (const file of site.files.value) {
    if (!SOURCE.test(file.path) || file.revision.size > MAX_SOURCE_BYTES) continue;
    const matches = (await site.text(file.path)).matchAll(IMPORT);
    imports.set(
      file.path,
      Array.from(matches, ([, specifier = '']) => specifier),
    );
  }

  const reached = new Set([path]);
  const outermost: string[] = [];
  for (const used of reached) {
    const users = [...imports].filter(([from, names]) => names.some((name) => leadsTo(name, from, used)));
    for (const [user] of users) reached.add(user);
    if (users.length === 0 && used !== path && isPage({ path: used })) outermost.push(used);
  }
  return outermost;
}
