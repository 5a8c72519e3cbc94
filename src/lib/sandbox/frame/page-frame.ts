/** Shows a page in an isolated frame, and passes from one version of it to the next without a blank moment. */
import { Frame, type IsolatedFrame } from './frame';
import { contentPolicy, type FrameNetwork } from './policy';
import { SpareFrame } from './spare-frame';

export interface PageFrameOptions {
  /** The frame fills this element, which must be positioned if the page will be retired. */
  container: HTMLElement;
  /** The frame's accessible name. */
  title: string;
  /** In a frame that is not sealed, only its `hosts` are open. */
  network: FrameNetwork;
  /** Markup of Easel's own that a spare frame runs ahead, for the page's next version. */
  warmUp?: string;
  /** Lets the page open the browser's dialogs. It must be the same for each page in a container. */
  modals?: boolean;
  /**
   * Gives the whole page, which may be untrusted, or nothing to leave the frame empty. A frame that `isWarm` has
   * already run `warmUp`.
   */
  html(sealed: boolean, isWarm: boolean): string | undefined;
  /** The frame was removed, because this page or another one blocked the process that isolated frames share. */
  onevicted(): void;
}

/** A warm frame is not sent the other end of `port`. */
export interface PageFrame extends IsolatedFrame {
  /** Call it once the page has painted. It takes the place of the version before it. */
  reveal(): void;
  /** Like `remove`, but the page stays on screen until the next one in its container is revealed. */
  retire(): void;
  /** Call it as the page opens and closes a dialog, which blocks its process as an endless loop would. */
  setAsking(isAsking: boolean): void;
}

/** What a container holds besides its page. */
interface Standby {
  retired?: Frame;
  spare?: SpareFrame;
  timer?: ReturnType<typeof setTimeout>;
}

const FILLING = 'display: block; width: 100%; height: 100%; border: 0';
const COVERING = `${FILLING}; position: absolute; inset: 0; z-index: 1; background: white`;

/** This is shorter than the wait before an eviction, so a page that hangs is gone by then. */
const RETIRED_MS = 2000;
/** A spare frame shares the page's thread, so it lets the page finish its first renders. */
const SPARE_DELAY_MS = 100;

const standbyByContainer = new WeakMap<HTMLElement, Standby>();

/** Shows a page, once it is known whether its frame is sealed. */
export function openPageFrame({
  container,
  title,
  network,
  warmUp,
  modals = false,
  html,
  onevicted,
}: PageFrameOptions): PageFrame {
  const standby = standbyByContainer.get(container) ?? {};
  standbyByContainer.set(container, standby);
  const spare = standby.spare?.fits(network, warmUp) ? standby.spare : undefined;
  if (!spare) standby.spare?.frame.remove();
  standby.spare = undefined;

  let frame = spare?.frame ?? new Frame(container, title, FILLING);
  let state: 'loading' | 'revealed' | 'closed' = 'loading';
  let isSealed = false;

  async function fill(): Promise<void> {
    if (spare && (await spare.answers())) return fillSpare(spare);
    if (state === 'closed') return;
    if (spare) frame = new Frame(container, title, FILLING);
    const { relay, sealed } = await frame.loadPageRelay(network);
    isSealed = sealed;
    const page = frame.removed ? undefined : html(sealed, false);
    if (page === undefined) return frame.removed ? undefined : remove();
    frame.evictionCost = 'state';
    await frame.enterProcess(onevicted);
    await frame.loadPage(
      relay,
      contentPolicy(sealed ? network : { ...network, addresses: [] }),
      page,
      modals,
    );
  }

  function fillSpare(ready: SpareFrame): void {
    isSealed = true;
    const page = frame.removed ? undefined : html(true, true);
    if (page === undefined) return frame.removed ? undefined : remove();
    frame.evictionCost = 'state';
    frame.watchEviction(onevicted, true);
    frame.present(title, FILLING);
    ready.write(page);
  }

  function remove(): void {
    state = 'closed';
    frame.remove();
    clearStandby(standby);
  }

  function reveal(): void {
    if (state !== 'loading') return;
    state = 'revealed';
    // The process has just answered, so it needs no probe when the retired page leaves it.
    standby.retired?.watchEviction(undefined, false);
    clearStandby(standby);
    standby.timer = setTimeout(prepareSpare, SPARE_DELAY_MS);
  }

  function prepareSpare(): void {
    if (warmUp && isSealed) standby.spare ??= new SpareFrame(container, network, warmUp, modals);
  }

  function retire(): void {
    const isOnScreen = state === 'revealed';
    state = 'closed';
    if (!isOnScreen) return frame.remove();
    frame.present('', COVERING);
    frame.evictionCost = 'nothing';
    frame.watchEviction(undefined, true);
    clearTimeout(standby.timer);
    prepareSpare();
    standby.retired = frame;
    standby.timer = setTimeout(() => clearStandby(standby), RETIRED_MS);
  }

  function setAsking(isAsking: boolean): void {
    if (modals && state !== 'closed') frame.evictionCost = isAsking ? 'answer' : 'state';
  }

  return { port: frame.port, loaded: fill(), remove, reveal, retire, setAsking };
}

/** Removes a retired page from the container at once, and the spare frame with it. */
export function removeRetired(container: HTMLElement): void {
  const standby = standbyByContainer.get(container);
  if (standby?.retired) clearStandby(standby);
}

function clearStandby(standby: Standby): void {
  clearTimeout(standby.timer);
  standby.retired?.remove();
  standby.spare?.frame.remove();
  standby.retired = standby.spare = undefined;
}
