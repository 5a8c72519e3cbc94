/** Runs in the isolated frame, as the part that the Word and PowerPoint viewers share. */
import type { FromFrame, PreparedFile, ToFrame } from '../protocol';
import { addStyle } from './dom';
import { Finder } from './finder';
import { handleClicks, handleKeys, handleSelection, handleWheel } from './input';
import type { PageSource } from './page';
import { PageList } from './page-list';
import { pause } from './pause';
import css from './viewer.css?inline';

/** Where a link that a library handles itself leads: to a page, counted from 1, or to an address. */
export type Navigate = (target: number | string) => void;

export interface Renderer {
  slides: boolean;
  /** Gives the pages in order. The first are shown while the rest are being made. */
  pages(file: PreparedFile, navigate: Navigate): AsyncIterable<PageSource>;
}

export function startViewer(renderer: Renderer): void {
  addStyle(css);
  addEventListener('message', ({ source, ports: [port] }) => {
    if (source === parent.parent && port) connect(renderer, port);
  });
}

function connect({ slides, pages }: Renderer, port: MessagePort): void {
  const send = (message: FromFrame): void => port.postMessage(message);
  const list = new PageList({ slides, report: send });
  let finder: Finder | undefined;
  handleKeys(list, slides, send);
  handleWheel(list);
  handleClicks(list, send);
  const selectPage = handleSelection(list, send);

  async function open(file: PreparedFile): Promise<void> {
    const navigate: Navigate = (target) =>
      typeof target === 'number' ? list.goTo(target) : send({ kind: 'link', href: target });
    try {
      for await (const page of pages(file, navigate)) {
        list.add(page);
        await pause();
      }
      if (list.pages.length === 0) return send({ kind: 'failure', isEmpty: true });
      list.finish();
    } catch (error) {
      console.warn(error);
      send({ kind: 'failure', isEmpty: false });
    }
  }

  port.onmessage = ({ data: command }: MessageEvent<ToFrame>) => {
    if (command.kind === 'open') finder = new Finder(list, open(command.file), send);
    else if (command.kind === 'theme') applyTheme(command.scheme, command.colours);
    else if (command.kind === 'zoom') list.zoomTo(command.zoom);
    else if (command.kind === 'go') list.goTo(command.page);
    else if (command.kind === 'find') void finder?.search(command.query);
    else if (command.kind === 'step') finder?.step(command.direction);
    else selectPage();
  };
}

function applyTheme(scheme: string, colours: Record<string, string>): void {
  const { style } = document.documentElement;
  style.colorScheme = scheme;
  for (const [name, colour] of Object.entries(colours)) style.setProperty(`--color-${name}`, colour);
}
