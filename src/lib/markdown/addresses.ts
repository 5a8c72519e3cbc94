import { decodePath } from '$lib/domain/links';

const HAS_SCHEME = /^[a-z][a-z\d+.-]*:/i;
const DATA_IMAGE = /^data:image\/(?:png|jpeg|gif|webp|avif|svg\+xml)[;,]/i;
/** Scripts see the workspace at `/workspace`. Many models also write `sandbox:` and `/mnt/data`, as they learned elsewhere. */
const WORKSPACE_ROOT = /^(?:sandbox:\/*|file:\/+|\/)(?:workspace|mnt\/data)\/|^sandbox:\/*/i;
/** A name with an extension, and perhaps a page, up to the link's closing bracket. It may hold a part such as "(1)". */
const SPACED_FILE = /^(?:[^()<>"\n]|\([^()<>"\n]*\))+?\.[a-z][a-z\d]{0,7}(?:#page=\d+)?(?=\))/i;
const MAX_SPACED_LENGTH = 300;

/** The address, when it is one that is safe to follow. */
export function webAddress(href: string): string | undefined {
  return /^(?:https?:\/\/|mailto:)/i.test(href) && URL.canParse(href) ? new URL(href).href : undefined;
}

export function isDataImage(href: string): boolean {
  return DATA_IMAGE.test(href);
}

/** The file that an address names. The path begins with a slash if it starts at the top of the workspace. */
export function filePath(href: string): string | undefined {
  const local = href.replace(WORKSPACE_ROOT, '/');
  if (HAS_SCHEME.test(local) || local.startsWith('//')) return undefined;
  const path = decodePath(local.replace(/[?#].*/, '').replace(/^(?:\.\/)+/, ''));
  return path === '' || path === '/' ? undefined : path;
}

/** The page that an address such as `report.pdf#page=12` names. */
export function linkedPage(href: string): number | undefined {
  return Number(/[#&]page=(\d{1,9})\b/i.exec(href)?.[1]) || undefined;
}

/** The address at this position of a link, if it is a file's name with spaces in it. CommonMark would end it at a space. */
export function spacedFileAddress(text: string, start: number, end: number): string | undefined {
  const address = SPACED_FILE.exec(text.slice(start, Math.min(end, start + MAX_SPACED_LENGTH)))?.[0];
  return address?.includes(' ') && filePath(address) ? address : undefined;
}
