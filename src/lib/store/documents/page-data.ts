/**
 * What pages keep in `localStorage` lies in three maps of the workspace's document. It belongs to a *site*, which is one
 * page, or several that link to each other. A site's id is that of the file which first used it.
 */
import type * as Y from 'yjs';

export const PAGE_SITES = 'pages.sites';
export const PAGE_ITEMS = 'pages.items';
const PAGE_STAMPS = 'pages.stamps';

export interface SiteMember {
  file: string;
  site: string;
}

export interface StoredItem {
  site: string;
  /** The key and the value as a JSON array, since Yjs would damage a lone surrogate, which compressed text has. */
  json: string;
}

/** Someone else's file that a page was made of when it wrote (see `workspace/preview/access.ts`). None is ever cleared. */
export interface StoredStamp {
  site: string;
  stamp: string;
  /** The file can hold neither markup nor code. */
  inert?: boolean;
}

/** By the file's id. */
export const siteMap = (doc: Y.Doc): Y.Map<SiteMember> => doc.getMap(PAGE_SITES);
/** The keys of these two begin with the site's id and a dot. */
export const itemMap = (doc: Y.Doc): Y.Map<StoredItem> => doc.getMap(PAGE_ITEMS);
export const stampMap = (doc: Y.Doc): Y.Map<StoredStamp> => doc.getMap(PAGE_STAMPS);

/** A page that joined a site while another device stored data for the page alone stays with that data. */
export function siteOf(doc: Y.Doc, file: string): string {
  const site = siteMap(doc).get(file)?.site ?? file;
  return site === file || entriesOf(itemMap(doc), file).length > 0 ? file : site;
}

/** The sites whose items some page may need. */
export function sitesInUse(members: Iterable<SiteMember>): Set<string> {
  return new Set([...members].flatMap((member) => [member?.site, member?.file]));
}

/** A backup may hold anything in these maps, so an entry counts only if its key and its value name the same site. */
export function entriesOf<Entry extends { site: string }>(
  map: Y.Map<Entry>,
  site: string,
): [string, Entry][] {
  return [...map].filter(([key, entry]) => key.startsWith(`${site}.`) && entry?.site === site);
}

export function addStamp(doc: Y.Doc, entry: StoredStamp): void {
  const key = `${entry.site}.${entry.stamp}`;
  if (!stampMap(doc).has(key)) stampMap(doc).set(key, entry);
}

/** Gives a copy of a file, which may have another id, the file's data. A site that `to` already has stays as it is. */
export function copyPageData(from: Y.Doc, to: Y.Doc, file: string, copy: string): void {
  if (!siteMap(from).has(file)) return;
  const site = siteOf(from, file);
  const isKnown = sitesInUse(siteMap(to).values()).has(site);
  siteMap(to).set(copy, { file: copy, site });
  if (isKnown) return;
  for (const [key, item] of entriesOf(itemMap(from), site)) itemMap(to).set(key, item);
  for (const [, stamp] of entriesOf(stampMap(from), site)) addStamp(to, stamp);
}

/** Takes files out of their sites, and deletes the items of every site that has no page left. */
export function deletePageData(doc: Y.Doc, isErased: (file: string) => boolean): void {
  const sites = siteMap(doc);
  for (const file of [...sites.keys()]) if (isErased(file)) sites.delete(file);
  const used = sitesInUse(sites.values());
  for (const [key, item] of [...itemMap(doc)]) if (!used.has(item?.site)) itemMap(doc).delete(key);
}
