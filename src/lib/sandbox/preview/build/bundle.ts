import type { Bytes } from '$lib/base/bytes';
import { dataUrl } from '$lib/base/data-url';
import { mediaTypeOf } from '$lib/domain/file-kinds';
import { linkedPath } from '$lib/domain/links';
import { webAddress } from '../../frame/policy';

export type ReadFile = (path: string) => Promise<Bytes | undefined>;

const STYLE_REFERENCE = /(?<=url\(\s*["']?|@import\s+["'])[^"'()\s][^"'()]*/g;
const MODULE_REFERENCE = /(?<=\b(?:from|import)\s*\(?\s*["'])\.{0,2}\/[^"'\n]+/g;
const LINKING_ATTRIBUTES = [
  ['script, img, source, audio, video, track, input', 'src'],
  ['link[rel~=stylesheet], image', 'href'],
  ['video', 'poster'],
] as const;

/** Puts the workspace files that a page names into the page, since its frame can fetch nothing from the app. */
export class Bundle {
  /** The web addresses that the page names. */
  readonly addresses = new Set<string>();
  readonly missing = new Set<string>();
  /** Modules find each other by name through an import map, so that they may import in a circle. */
  readonly #modules = new Map<string, string>();

  constructor(private readonly read: ReadFile) {}

  async fill(page: Document, path: string): Promise<void> {
    dropConnections(page);
    for (const [selector, attribute] of LINKING_ATTRIBUTES) {
      for (const element of page.querySelectorAll(selector)) {
        const href = element.getAttribute(attribute);
        if (href) element.setAttribute(attribute, await this.#embed(href, [path]));
      }
    }
    for (const style of page.querySelectorAll('style'))
      style.textContent = await this.#style(style.textContent, [path]);
    for (const element of page.querySelectorAll('[style*="url("]'))
      element.setAttribute('style', await this.#style(element.getAttribute('style') ?? '', [path]));
    for (const script of page.querySelectorAll('script[type=module]'))
      script.textContent = await this.#script(script.textContent, path);

    if (this.#modules.size === 0) return;
    const map = Object.assign(page.createElement('script'), { type: 'importmap' });
    map.textContent = JSON.stringify({ imports: Object.fromEntries(this.#modules) });
    page.head.prepend(map);
  }

  /** `trail` holds the files that led here, the nearest first. */
  async #embed(href: string, trail: string[]): Promise<string> {
    const address = webAddress(href);
    if (address) this.addresses.add(address.href);
    const path = linkedPath(href, trail[0]);
    if (path === undefined) return href.replace(/^\/\//, 'https://');
    const bytes = await this.read(path);
    if (!bytes) this.missing.add(path);
    if (!bytes || trail.includes(path)) return 'data:,';

    const type = mediaTypeOf(path);
    if (!type.startsWith('text/')) return dataUrl(bytes, type);
    const text = new TextDecoder().decode(bytes);
    const linked = type === 'text/css' ? this.#style(text, [path, ...trail]) : this.#script(text, path);
    // The URL carries the path, so that an error in the script can name its file.
    const url = await dataUrl(await linked, `${type};charset=utf-8`);
    return type === 'text/css' ? url : url.replace(';', `;name=${encodeURIComponent(path)};`);
  }

  #style(css: string, trail: string[]): Promise<string> {
    return replaceEach(css, STYLE_REFERENCE, (href) => this.#embed(href.trim(), trail));
  }

  #script(code: string, from: string): Promise<string> {
    return replaceEach(code, MODULE_REFERENCE, async (href) => {
      const path = linkedPath(href, from);
      if (path === undefined) return href;
      const name = `workspace:${encodeURIComponent(path)}`;
      if (!this.#modules.has(name)) {
        this.#modules.set(name, '');
        this.#modules.set(name, await this.#embed(href, [from]));
      }
      return name;
    });
  }
}

/** Removes markup whose only effect is to open a connection, which a browser may do before it checks the content policy. */
function dropConnections(root: ParentNode): void {
  for (const element of root.querySelectorAll(
    'base, link:not([rel~=stylesheet]), meta[http-equiv=refresh i]',
  ))
    element.remove();
  for (const link of root.querySelectorAll('link'))
    link.setAttribute('rel', link.matches('[rel~=alternate]') ? 'alternate stylesheet' : 'stylesheet');
  for (const frame of root.querySelectorAll('iframe, frame')) frame.removeAttribute('src');
  for (const template of root.querySelectorAll('template'))
    if (template instanceof HTMLTemplateElement) dropConnections(template.content);
}

async function replaceEach(
  text: string,
  pattern: RegExp,
  replace: (match: string) => Promise<string>,
): Promise<string> {
  const replacements: string[] = [];
  for (const [match] of text.matchAll(pattern)) replacements.push(await replace(match));
  let next = 0;
  return text.replace(pattern, (match) => replacements[next++] ?? match);
}
