/** Runs a check: loads the page, performs the actions, follows links, and looks at the result. */
import * as z from 'zod';
import { messageOf } from '$lib/base/errors';
import type { Page } from '$lib/sandbox/preview/build/build-page';
import type { LogEntry } from '$lib/sandbox/preview/messages';
import { temporaryStorage, type PageStorage } from '$lib/sandbox/preview/storage-items';
import { isPage } from '$lib/workspace/preview/access';
import { fileServedAt } from '$lib/workspace/preview/visit';
import { Findings } from './findings';
import { HiddenPage } from './hidden-page';
import { MAX_OUTLINE_LENGTH, type Action, type Step } from './protocol';
import type { Site } from './site';

const MAX_SECONDS = 60;
const MAX_REDIRECTS = 5;
const MAX_SCREENSHOT_SIDE = 4000;

const text = (length: number): z.ZodType<string> => z.string().transform((each) => each.slice(0, length));
const stepSchema = z.object({ text: text(2000), failed: z.boolean() });
const viewSchema = z.object({ outline: text(MAX_OUTLINE_LENGTH), flaws: z.array(text(500)).max(10) });

export interface CheckPlan {
  site: Site;
  page: Page;
  /** From `loadInspector`. */
  script: string;
  actions: Action[];
  width: number;
  /** What the page's `localStorage` starts with. */
  items: Map<string, string>;
  /** Whether this browser seals frames. If not, the call has been approved for `page`. */
  sealed: boolean;
}

/** Why a page was closed: a link or a script leads to another. */
class Departure {
  constructor(
    readonly path: string,
    readonly suffix: string,
  ) {}
}

export class Check {
  readonly findings: Findings;
  readonly #storage: PageStorage;
  readonly #sessionStorage = temporaryStorage();
  readonly #history: Departure[];
  #open: HiddenPage | undefined;
  #actionNumber = 0;
  #deadline = performance.now() + MAX_SECONDS * 1000;

  /** `admit` decides whether a page that a link leads to may run. */
  constructor(
    private readonly plan: CheckPlan,
    private readonly signal: AbortSignal,
    private readonly admit: (page: Page) => Promise<boolean>,
  ) {
    this.findings = new Findings(plan.page.path, plan.width, plan.actions.length);
    this.#storage = temporaryStorage(plan.items);
    this.#history = [new Departure(plan.page.path, '')];
  }

  /** Fills in `findings`, and gives the screenshot if one is wanted and can be made. It rejects only on Stop. */
  async run({ withScreenshot }: { withScreenshot: boolean }): Promise<ImageBitmap | undefined> {
    const { page, actions } = this.plan;
    try {
      await this.#load(page, '', actions.length === 0);
      for (const [index, action] of actions.entries()) {
        if (performance.now() > this.#deadline) {
          this.findings.failure = `A check may take ${MAX_SECONDS} seconds. Use fewer actions.`;
          break;
        }
        this.#actionNumber = index + 1;
        const step = await this.#act(action, index === actions.length - 1);
        this.findings.steps.push(step);
        if (step.failed) break;
      }
      this.findings.view = viewSchema.parse(await this.#open?.call((inspector) => inspector.look()));
      return withScreenshot ? await this.#screenshot() : undefined;
    } catch (error) {
      this.signal.throwIfAborted();
      this.#fail(error);
      return undefined;
    } finally {
      this.#open?.close();
    }
  }

  /** An error from the frame may be the page's own words, so it goes with its errors. */
  #fail(error: unknown): void {
    this.findings.failure = 'The check could not be finished.';
    this.#log('error', error instanceof Departure ? `The page went on to ${error.path}.` : messageOf(error));
  }

  #log(level: LogEntry['level'], text: string): void {
    this.findings.log({ level, text }, this.#actionNumber);
  }

  async #load(page: Page, suffix: string, isLast: boolean, redirects = 0): Promise<void> {
    const { site, script, width, sealed } = this.plan;
    const onlog = (entry: LogEntry): void => this.findings.log(entry, this.#actionNumber);
    this.findings.shown = page.path;
    page.problems.forEach(onlog);
    this.#open = new HiddenPage(page, {
      script,
      width,
      suffix,
      onlog,
      signal: this.signal,
      read: site.read,
      allowsUnsealed: !sealed,
      storage: this.#storage,
      sessionStorage: this.#sessionStorage,
      onblocked: ({ href }) => this.findings.refuse(href),
      onopen: (path, suffix) => this.#leaveFor(path, suffix),
      onback: () => this.#history.length > 1 && this.#open?.close(this.#history.splice(-2)[0]),
      ondownload: ({ name, size }) =>
        this.#log('log', `The page offered the file ${name} (${size} bytes), which a check does not save.`),
    });
    try {
      await this.#open.call((inspector) => inspector.start(isLast));
    } catch (error) {
      if (!(error instanceof Departure)) throw error;
      if (redirects >= MAX_REDIRECTS)
        throw new Error('The page keeps reloading or redirecting.', { cause: error });
      await this.#follow(error, isLast, redirects + 1);
    }
  }

  #leaveFor(path: string, suffix: string): void {
    const file = fileServedAt(this.plan.site, path);
    if (!file) this.#log('error', `A link leads to ${path}, which is not in the workspace.`);
    else if (!isPage(file)) this.#log('log', `A link leads to ${file.path}, which would open in the canvas.`);
    else this.#open?.close(new Departure(file.path, suffix));
  }

  async #follow(departure: Departure, isLast: boolean, redirects = 0): Promise<void> {
    const page = await this.plan.site.build(departure.path, this.signal);
    const askedAt = performance.now();
    if (!(await this.admit(page))) throw new Error(`The user did not allow ${page.path} to run.`);
    this.#deadline += performance.now() - askedAt;
    this.#history.push(departure);
    await this.#load(page, departure.suffix, isLast, redirects);
  }

  async #act(action: Action, isLast: boolean): Promise<Step> {
    try {
      return stepSchema.parse(await this.#open?.call((inspector) => inspector.act(action, isLast)));
    } catch (error) {
      if (!(error instanceof Departure)) throw error;
      await this.#follow(error, isLast);
      const done = action.action === 'click' ? `Clicked "${action.target}", which` : `The ${action.action}`;
      return { text: `${done} opened ${this.findings.shown}.`, failed: false };
    }
  }

  async #screenshot(): Promise<ImageBitmap | undefined> {
    const bitmap = await this.#open?.call((inspector) => inspector.screenshot()).catch(() => undefined);
    this.signal.throwIfAborted();
    const isUsable =
      bitmap instanceof ImageBitmap && Math.max(bitmap.width, bitmap.height) <= MAX_SCREENSHOT_SIDE;
    return isUsable ? bitmap : undefined;
  }
}
