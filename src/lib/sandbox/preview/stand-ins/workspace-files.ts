import { WORKSPACE_ROOT } from '$lib/domain/links';
import { replaceAddresses } from './style-addresses';

/** Gives the file at an address without a query, which is relative to the page or begins with a slash. */
export type ReadBlob = (href: string) => Promise<Blob | undefined>;

/** The address as `ReadBlob` takes it. Undefined if it names no workspace file. */
export function localAddress(address: unknown): string | undefined {
  const href = String(address).trim();
  const relative = href.startsWith(WORKSPACE_ROOT) ? href.slice(WORKSPACE_ROOT.length - 1) : href;
  return /^(#|\?|\/\/|[a-z][a-z\d+.-]*:|$)/i.test(relative) ? undefined : relative.replace(/[?#].*/s, '');
}

/** Gives workspace files addresses that the browser can load. */
export class WorkspaceFiles {
  readonly #urls = new Map<string, Promise<string>>();

  constructor(readonly read: ReadBlob) {}

  /**
   * Any other address is returned as it is, and one of a missing file fails to load. `sheets` are the style sheets that
   * led here, the nearest first.
   */
  async urlOf(address: string, sheets: string[] = []): Promise<string> {
    const local = localAddress(address);
    if (local === undefined) return address;
    const href = local.startsWith('/') ? local : (sheets[0]?.replace(/[^/]*$/, '') ?? '') + local;
    // Style sheets may import each other in a circle, so one that is imported does not wait for another's result.
    const isImported = sheets.length > 0 && /\.css$/i.test(href);
    if (isImported)
      return sheets.includes(href) || sheets.length > 8 ? 'data:text/css,' : this.#load(href, sheets);
    const url = this.#urls.get(href) ?? this.#load(href, sheets);
    this.#urls.set(href, url);
    return (await url) + (/#.*/s.exec(address)?.[0] ?? '');
  }

  async #load(href: string, sheets: string[]): Promise<string> {
    const file = await this.read(href);
    if (file?.type.startsWith('text/css')) {
      const css = await replaceAddresses(await file.text(), (each) => this.urlOf(each, [href, ...sheets]));
      return URL.createObjectURL(new Blob([css], { type: 'text/css;charset=utf-8' }));
    }
    const url = URL.createObjectURL(file ?? new Blob());
    if (!file) URL.revokeObjectURL(url);
    return url;
  }
}
