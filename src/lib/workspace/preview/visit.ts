/** What a browser's tab would remember as the user goes from page to page. None of it is stored. */
import type { WorkspaceFile } from '$lib/domain/files';
import { temporaryStorage } from '$lib/sandbox/preview/storage-items';
import { fileAt, type FileListing } from '../files/lookup';
import type { Workspace } from '../files/workspace';
import type { Stamp } from './access';

const MAX_TRAIL = 50;
/** A page that the canvas has not shown by then is not being opened by the link. */
const ARRIVAL_MS = 5000;
/** More loads than this within `PACE_MS` are a loop. */
const MAX_LOADS = 20;
const PACE_MS = 10_000;

/** A page, with the `?query` and `#fragment` of its address. */
export interface Stop {
  id: string;
  suffix: string;
}

const arriving = new WeakMap<Workspace, { visit: Visit; time: number }>();

export class Visit {
  readonly sessionStorage = temporaryStorage();
  /** A link led here, so the page starts without **Run page**. */
  followed = false;
  readonly #trail: Stop[] = [];
  readonly #stamps = new Map<string, Stamp>();
  #loads: number[] = [];

  /** The visit that a link has just brought to this page, or else a new one. */
  static at(workspace: Workspace, id: string): Visit {
    const { visit, time = 0 } = arriving.get(workspace) ?? {};
    arriving.delete(workspace);
    if (visit?.here.id !== id || performance.now() - time > ARRIVAL_MS)
      return new Visit(workspace, { id, suffix: '' });
    visit.followed = true;
    return visit;
  }

  private constructor(
    private readonly workspace: Workspace,
    public here: Stop,
  ) {}

  /** The last page before this one that still exists. */
  get previous(): Stop | undefined {
    return this.#trail.findLast(({ id }) => this.workspace.files.value.some((file) => file.id === id));
  }

  /** The stamps of the pages that have put something into an address or into `sessionStorage`. */
  get stamps(): Stamp[] {
    return [...this.#stamps.values()];
  }

  noteWriter(stamps: Stamp[]): void {
    for (const each of stamps) this.#stamps.set(each.stamp, each);
  }

  /** Counts a load that a page asks for. False if it is one too many. */
  mayLoad(): boolean {
    const now = performance.now();
    this.#loads = this.#loads.filter((time) => now - time < PACE_MS);
    return this.#loads.length < MAX_LOADS && this.#loads.push(now) > 0;
  }

  goTo(stop: Stop): void {
    const isReload = stop.id === this.here.id && stop.suffix === this.here.suffix;
    if (!isReload && this.#trail.push(this.here) > MAX_TRAIL) this.#trail.shift();
    this.#move(stop);
  }

  goBack(): void {
    const { previous } = this;
    if (!previous) return;
    this.#trail.length = this.#trail.lastIndexOf(previous);
    this.#move(previous);
  }

  #move(stop: Stop): void {
    if (stop.id !== this.here.id) arriving.set(this.workspace, { visit: this, time: performance.now() });
    this.here = stop;
  }
}

/** The file that a server of static files would send for a path. */
export function fileServedAt(workspace: FileListing, path: string): WorkspaceFile | undefined {
  const folder = path.replace(/([^/])$/, '$1/');
  const candidates = [path, `${folder}index.html`, `${folder}index.htm`, `${path}.html`];
  return candidates.map((each) => fileAt(workspace, each)).find(Boolean);
}
