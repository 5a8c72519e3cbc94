import { readableText } from '$lib/workspace/files/readable';
import type { LivePage } from '$lib/workspace/preview/live-page';
import type { Session } from '$lib/workspace/session';
import { errorLine, MAX_QUOTED_ERRORS, type PageError } from './error-text';
import { PreviewErrors, type ErrorReport } from './preview-errors';
import { followRename, stillApplies } from './untold-errors';

interface RunningPage {
  id: string;
  path: string;
  text: string;
  live: Pick<LivePage, 'files'>;
  /** Whether its scripts have started. */
  scripts: boolean;
}

/** Keeps the first errors of one run of a page for the agent, with the versions of the files that they arose in. */
export class ErrorRecorder {
  readonly #errors = new Map<string, PageError>();
  readonly #kept: PreviewErrors;
  readonly #formerPaths: string[] | undefined;
  #hash: Promise<string | undefined> | undefined;

  constructor(
    private readonly session: Session,
    private readonly page: RunningPage,
  ) {
    this.#kept = PreviewErrors.of(session.workspace.volume.store);
    const isEarlier = (report: ErrorReport): boolean => this.#isOfThisPage(report);
    // A new run replaces the last, since allowing the network may have mended it. A page that is only drawn proves nothing.
    // Nor does the restart that follows a rename.
    if (page.scripts) this.#kept.forget((report) => isEarlier(report) && report.path === page.path);
    const found = this.#kept.reports.value.find(isEarlier);
    const earlier = found && followRename(found, session.workspace);
    if (earlier && earlier !== found) this.#kept.record(earlier, isEarlier);
    this.#formerPaths = earlier?.formerPaths;
    for (const error of earlier?.errors ?? []) this.#errors.set(errorLine(error), error);
  }

  async add({ text, location }: PageError): Promise<void> {
    const error = { text, location };
    if (this.#errors.size >= MAX_QUOTED_ERRORS || this.#errors.has(errorLine(error))) return;
    this.#errors.set(errorLine(error), error);
    const report = await this.report([...this.#errors.values()]);
    if (report) this.#kept.record(report, (earlier) => this.#isOfThisPage(earlier));
  }

  /** There is none if the file has changed since this run began. */
  async report(errors: PageError[]): Promise<ErrorReport | undefined> {
    const { id, path, live } = this.page;
    const used = [...live.files];
    const hash = await (this.#hash ??= this.#hashOfText());
    if (!hash) return undefined;
    const files: ErrorReport['files'] = [[path, hash], ...used];
    return { conversation: this.session.id, id, path, formerPaths: this.#formerPaths, files, errors };
  }

  async #hashOfText(): Promise<string | undefined> {
    const { workspace } = this.session;
    await workspace.checkpoint();
    const file = workspace.get(this.page.id);
    const stored = file && (await readableText(workspace, file));
    const plain = (text?: string): string | undefined => text?.replace(/^\uFEFF|\r/g, '');
    return plain(stored) === plain(this.page.text) ? file?.revision.hash : undefined;
  }

  #isOfThisPage(kept: ErrorReport): boolean {
    const { id, workspace } = this.session;
    const report = followRename(kept, workspace);
    return report.conversation === id && report.path === this.page.path && stillApplies(report, workspace);
  }
}
