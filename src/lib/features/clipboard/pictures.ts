/** Saves pasted and dropped pictures as files beside the document. */
import { pictureFormatOf, type Bytes } from '$lib/base/bytes';
import { bytesOfDataUrl } from '$lib/base/data-url';
import { sha256 } from '$lib/base/ids';
import { isPicture } from '$lib/domain/file-kinds';
import { baseName, extensionOf, withoutExtension } from '$lib/domain/paths';
import { isDataImage, webAddress } from '$lib/markdown/addresses';
import { readUpload, upload } from '$lib/workspace/files/upload';
import type { Workspace } from '$lib/workspace/files/workspace';

/** The Markdown file that is pasted into. */
export interface Destination {
  workspace: Workspace;
  path: string;
}

/** Word keeps a second copy of each picture for older programs, in a format that this leaves out. */
const RTF_PICTURE = /\\(?:png|jpeg)blip(?:\\[a-z]+-?\d* ?|\{[^{}]*\}|\s)*([\da-f\s]+)\}/gi;
/** What browsers call a picture from the clipboard. */
const UNNAMED = /^image\.\w+$/;

export function isPictureFile({ name, type }: File): boolean {
  return isPicture(name) || /^image\/(?:png|jpeg|gif|webp|avif|bmp|svg\+xml)$/.test(type);
}

/** Gives the address for a link to the picture. One that is beside the document already is not saved again. */
async function save({ workspace, path }: Destination, bytes: Bytes, name: string): Promise<string> {
  const folder = path.slice(0, -baseName(path).length);
  const hash = await sha256(bytes);
  const file =
    workspace.files.value.find(
      (each) => each.revision.hash === hash && each.path === folder + baseName(each.path),
    ) ?? (await upload(workspace, folder + name, bytes));
  return baseName(file.path).replace(/[\s%#?:()<>&|$\\]/g, (character) =>
    /[()]/.test(character) ? `%${character.charCodeAt(0).toString(16)}` : encodeURIComponent(character),
  );
}

function defaultName({ path }: Destination, extension: string): string {
  return `${withoutExtension(baseName(path)).replace(/\s+/g, '-')}-picture${extension}`;
}

/** Saves the files, and gives a Markdown picture for each. */
export async function linksToFiles(destination: Destination, files: File[]): Promise<string[]> {
  const links: string[] = [];
  for (const file of files) {
    const isNamed = file.name !== '' && !UNNAMED.test(file.name);
    const name = isNamed ? baseName(file.name) : defaultName(destination, extensionOf(file.name));
    const alt = isNamed
      ? withoutExtension(name)
          .replace(/[\s_[\]\\*`<>|$~]+/g, ' ')
          .trim()
      : 'Picture';
    links.push(`![${alt}](${await save(destination, await readUpload(file), name)})`);
  }
  return links;
}

function picturesInRtf(rtf: string): Bytes[] {
  return Array.from(rtf.matchAll(RTF_PICTURE), ([, digits = '']) => {
    const hex = digits.replace(/\s/g, '');
    return Uint8Array.from({ length: hex.length / 2 }, (_, at) =>
      parseInt(hex.slice(at * 2, at * 2 + 2), 16),
    );
  });
}

function embedded(source: string): Bytes | undefined {
  try {
    return bytesOfDataUrl(source);
  } catch {
    return undefined;
  }
}

/**
 * The address to write for each picture of pasted HTML, or undefined if it cannot be had. One on the web keeps its
 * address, and is not fetched. Word names files on its own disk, but has their content in the RTF that it copies too.
 */
export async function addressesOf(
  destination: Destination,
  sources: string[],
  rtf: string,
): Promise<(string | undefined)[]> {
  const isLocal = (source: string): boolean => source.startsWith('file:');
  const inRtf = sources.some(isLocal) ? picturesInRtf(rtf) : [];
  const local = inRtf.length === sources.filter(isLocal).length ? inRtf : [];
  const addresses: (string | undefined)[] = [];
  for (const source of sources) {
    const bytes = isDataImage(source) ? embedded(source) : isLocal(source) ? local.shift() : undefined;
    const extension =
      bytes && (pictureFormatOf(bytes)?.extension ?? /^data:image\/(svg|avif)/i.exec(source)?.[1]);
    addresses.push(
      extension
        ? await save(destination, bytes, defaultName(destination, `.${extension}`))
        : webAddress(source),
    );
  }
  return addresses;
}
