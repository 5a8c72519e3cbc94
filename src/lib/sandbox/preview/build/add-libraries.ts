import { appHead, loadLibraries } from '../libraries';
import type { Page } from './build-page';
import type { Bundle } from './host';
import { dataBlock, LOADER } from './loader';
import { warmUpFor } from './warm-up';

/** The part of a page that stays the same from one edit to the next. */
interface Libraries {
  key: string;
  head: string;
  block: string;
  warmUp: string;
}

let latest: Libraries | undefined;

/** Completes a bundle's markup. */
export async function addLibraries(bundle: Bundle): Promise<Pick<Page, 'markup' | 'warm'>> {
  const {
    markup: [before, after],
    scripts,
    hasInlineCode,
  } = bundle;
  const key = JSON.stringify([bundle.libraries, bundle.needsTailwind]);
  const { head, block, warmUp } = (latest = latest?.key === key ? latest : { key, ...(await load(bundle)) });
  const markup = before + head + (scripts ? block + scripts + LOADER : '') + after;
  // A spare frame is filled by `document.write`, after which a browser cannot tell the lines of inline code.
  if (hasInlineCode || !scripts) return { markup };
  return { markup, warm: { warmUp, markup: before + dataBlock({}) + scripts + LOADER + after } };
}

async function load({ libraries, needsTailwind }: Bundle): Promise<Omit<Libraries, 'key'>> {
  const [head, modules] = await Promise.all([needsTailwind ? appHead() : '', loadLibraries(libraries)]);
  const block = dataBlock(Object.fromEntries(modules));
  return { head, block, warmUp: warmUpFor(libraries, head, block) };
}
