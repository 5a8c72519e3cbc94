import { newId } from '$lib/base/ids';
import { loadAsset } from '../frame/assets';
import guardScript from './guard-script.js?raw';
import { BEFORE_PAGE_SCRIPT, EXTENSION_EVENT, type RuntimeSettings } from './messages';

let runtime: string | undefined;

/** The code of `runtime/main.ts`. */
export async function loadRuntime(): Promise<string> {
  return (runtime ??= new TextDecoder().decode(await loadAsset('page-runtime')));
}

export interface PrologueOptions {
  runtime: string;
  settings: RuntimeSettings;
  /** Without this, only Easel's own scripts start. */
  scripts: boolean;
  sealed: boolean;
  /** The script of a `PageExtension`. */
  extension?: string;
}

/** The markup that goes before a page in its frame. */
export function prologue({ runtime, settings, scripts, sealed, extension }: PrologueOptions): string {
  const nonce = newId();
  const data = encodeURIComponent(JSON.stringify(settings));
  const connected = `new Promise((resolve) => addEventListener('${EXTENSION_EVENT}', ({ ports }) => resolve(ports[0])))`;
  return [
    // The base keeps `#section` links inside the page.
    '<base href="about:srcdoc">',
    '<meta http-equiv="x-dns-prefetch-control" content="off">',
    scripts ? '' : `<meta http-equiv="Content-Security-Policy" content="script-src 'nonce-${nonce}'">`,
    `<script nonce="${nonce}" ${sealed ? 'data-sealed' : ''}>${guardScript}</script>`,
    `<script nonce="${nonce}" data-settings="${data}">(() => {${runtime}\n})()</script>`,
    extension ? `<script nonce="${nonce}">((connected) => {${extension}\n})(${connected})</script>` : '',
    `<script nonce="${nonce}">${BEFORE_PAGE_SCRIPT}</script>`,
  ].join('');
}
