/** Runs first in an exported file. It stands in for the workspace, and writes the page that the address asks for. */
import { bytesOfDataUrl } from '$lib/base/data-url';
import { decodePath, linkedPath } from '$lib/domain/links';
import { provideFiles } from '$lib/sandbox/preview/stand-ins/files';
import type { Archive } from '../archive';
import { handleNavigation, requestedPage } from './navigation';
import { keepStorage } from './storage';

const script = document.currentScript as HTMLScriptElement;
const block = script.previousElementSibling as HTMLScriptElement;
const { site, home, pieces, ...archive } = JSON.parse(block.text) as Archive;
block.remove();
script.remove();

const pages = new Map(archive.pages);
// As in the workspace, a file can have escapes such as %20 in its name.
const files = new Map([
  ...archive.files.map(([path, piece]) => [decodePath(path), piece] as const),
  ...archive.files,
]);
const requested = requestedPage() ?? home;
const path = pages.has(requested) ? requested : home;

function fileAt(href: string): Blob | undefined {
  const wanted = linkedPath(href, path)?.normalize('NFC') ?? href;
  const address = pieces[files.get(wanted) ?? -1];
  if (address) return new Blob([bytesOfDataUrl(address)], { type: address.slice(5, address.indexOf(';')) });
  console.warn(`The page asked for ${wanted}, which was not exported with it.`);
  return undefined;
}

keepStorage(site);
provideFiles(path, async (href) => fileAt(href));
handleNavigation({ path, home, pages: new Set([home, ...pages.keys()]), fileAt });

const markup = pages.get(path);
if (markup) {
  document.querySelector('title')?.remove();
  document.write(markup.map((index) => pieces[index]).join(''));
}
