/** The app's side of the isolated frame in which a Word or PowerPoint file is drawn. */
import type { Bytes } from '$lib/base/bytes';
import { dataUrl } from '$lib/base/data-url';
import { TemporaryError } from '$lib/base/errors';
import { newId } from '$lib/base/ids';
import { WorkerClient } from '$lib/base/worker';
import type { FileSelection, PagedView } from '$lib/domain/file-places';
import { requireEngine } from '$lib/engines/store';
import { webAddress } from '$lib/markdown/addresses';
import { loadAsset } from '$lib/sandbox/frame/assets';
import { openPageFrame } from '$lib/sandbox/frame/page-frame';
import { NO_NETWORK } from '$lib/sandbox/frame/policy';
import type { PrepareWorker } from './prepare.worker';
import { FromFrame, type PreparedFile, type ToFrame, type ViewedFormat } from './protocol';

export const FORMATS = {
  docx: { engine: 'word', script: 'word-viewer', unit: 'Page' },
  pptx: { engine: 'slides', script: 'slide-viewer', unit: 'Slide' },
} as const;

export type Report<Kind> = Omit<Extract<FromFrame, { kind: Kind }>, 'kind'>;

export interface OfficeFrameOptions {
  container: HTMLElement;
  title: string;
  start: PagedView;
  /** Closes the frame. */
  signal: AbortSignal;
  /** Gets the share of the engine that has arrived, while that is being downloaded. */
  ondownload(share: number): void;
  onview(view: Report<'view'>): void;
  onmatches(matches: Report<'matches'>): void;
  onselect(selection: FileSelection | undefined): void;
  /** Keys that are pressed in the frame do not reach the app, so the frame reports the two that it needs. */
  onshortcut(name: Report<'shortcut'>['name']): void;
  onfail(error: Error): void;
}

/** Shows a file, and returns the function that sends commands to its frame. */
export async function openOfficeFrame(
  bytes: Bytes,
  format: ViewedFormat,
  options: OfficeFrameOptions,
): Promise<(command: ToFrame) => void> {
  const { container, title, start, signal } = options;
  const { engine, script } = FORMATS[format];
  const [file, html] = await Promise.all([
    prepareInWorker(bytes, format, signal),
    requireEngine(engine, options.ondownload).then(() => pageWith(script)),
  ]);
  signal.throwIfAborted();
  const frame = openPageFrame({
    container,
    title,
    network: NO_NETWORK,
    html: () => html,
    onevicted: () =>
      options.onfail(
        new TemporaryError('Its viewer was closed, because it or a preview stopped responding.'),
      ),
  });
  signal.addEventListener('abort', () => frame.remove());
  frame.port.onmessage = ({ data }) => {
    const message = FromFrame.safeParse(data).data;
    if (message) receive(message, format, options);
  };
  const send = (command: ToFrame): void => frame.port.postMessage(command);
  send({ kind: 'zoom', zoom: start.zoom });
  if (start.page > 1) send({ kind: 'go', page: start.page });
  frame.port.postMessage({ kind: 'open', file } satisfies ToFrame, [file.zip.buffer]);
  await frame.loaded;
  return send;
}

function prepareInWorker(bytes: Bytes, format: ViewedFormat, signal: AbortSignal): Promise<PreparedFile> {
  const worker = new Worker(new URL('./prepare.worker.ts', import.meta.url), { type: 'module' });
  const loadError = 'The viewer could not be loaded. Reload Easel.';
  return new WorkerClient<PrepareWorker>(worker, { loadError, signal }).callOnce((api) =>
    api.prepare(bytes, format),
  );
}

/** Only the script with the nonce can run, so markup that a file slipped past a library could run nothing. */
async function pageWith(script: string): Promise<string> {
  const nonce = newId();
  const source = await dataUrl(await loadAsset(script), 'text/javascript');
  return [
    '<base href="about:srcdoc">',
    '<meta http-equiv="x-dns-prefetch-control" content="off">',
    `<meta http-equiv="Content-Security-Policy" content="script-src 'nonce-${nonce}'">`,
    `<script type="module" nonce="${nonce}" src="${source}"></script>`,
  ].join('');
}

function receive(message: FromFrame, format: ViewedFormat, options: OfficeFrameOptions): void {
  const unit = FORMATS[format].unit.toLowerCase();
  switch (message.kind) {
    case 'view':
      return options.onview(message);
    case 'matches':
      return options.onmatches(message);
    case 'selection': {
      const { first, last, text } = message;
      const where = first === last ? `${unit} ${first}` : `${unit}s ${first}–${last}`;
      return options.onselect({ where, text, page: first });
    }
    case 'no-selection':
      return options.onselect(undefined);
    case 'link':
      return openLink(message.href);
    case 'shortcut':
      return options.onshortcut(message.name);
    case 'failure':
      return options.onfail(
        new Error(
          message.isEmpty
            ? `It has no ${unit}s.`
            : 'It is damaged, or holds something that the viewer cannot draw.',
        ),
      );
  }
}

/** Opens the addresses that a link in a reply may have, and only just after a click or a key press. */
function openLink(href: string): void {
  const address = webAddress(href);
  if (address && navigator.userActivation.isActive) window.open(address, '_blank', 'noopener,noreferrer');
}
