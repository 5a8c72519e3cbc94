import type { Bytes } from '$lib/base/bytes';
import { withHandle } from '$lib/base/pool';
import { encodeText } from '$lib/base/text';
import { temporaryHosts, type AllowedHosts } from '$lib/domain/host-gate';
import {
  listScriptLanguages,
  SCRIPT_LANGUAGES,
  scriptLanguageOf,
  type ScriptLanguage,
} from '$lib/sandbox/languages';
import { scan } from '$lib/sandbox/languages/scanner';
import type { RunRequest } from '$lib/sandbox/run/execution';
import { Sandbox } from '$lib/sandbox/run/sandbox';
import type { Script } from '$lib/sandbox/runtime';
import type { SavedShell } from '$lib/sandbox/saved-shell';
import { consentedHosts } from '$lib/store/device/consented-hosts';
import { workspaceDoc } from '$lib/store/documents/document-ids';
import type { Settings } from '$lib/store/documents/settings';
import type { Store } from '$lib/store/store';
import type { Session, Sessions } from '../session';
import { consentVersion, noteAuthorship } from './authorship';
import type { Consoles } from './consoles';
import { LiveRun, type FinishedRun } from './live-run';
import { saveOrHold } from './save-or-hold';
import { Snapshot } from './snapshot';

const SWITCHED_OFF = { refuse: 'The network switch for scripts is off.' };
const NOT_ASKED_FOR = { refuse: 'This run has no network. Call run_code with network: true to ask for it.' };

/** The hosts that an approved call may reach. */
interface ApprovedHosts {
  /** Those that the approval named. */
  hosts: string[];
  /**
   * Asks the user about another host. `withEarlierCode` says that code from earlier calls is still loaded, and could
   * reach it too.
   */
  ask(host: string, withEarlierCode: boolean): Promise<boolean>;
}

export interface AgentScript {
  language: ScriptLanguage;
  code: string;
  /** Set when the code is a workspace file's. */
  path?: string;
  stdin: string;
  network: false | 'any' | ApprovedHosts;
  /** Runs outside the conversation's notebook, with nothing that earlier calls defined or imported. */
  standalone?: boolean;
  /** Replaces these files for this run, where undefined removes one. Nothing that such a run writes is saved. */
  fileOverrides?: ReadonlyMap<string, Bytes | undefined>;
}

export interface AgentResult extends FinishedRun {
  /** The notebook was started for this run, so it had no variables from earlier calls. */
  fresh: boolean;
}

/** A command that the user typed in the terminal. */
export interface TypedCommand extends Pick<RunRequest, 'hosts' | 'noteShell'> {
  code: string;
  shell: SavedShell;
  /** Asked when the command has ended. */
  ranPython: () => boolean;
}

/** Runs scripts on a copy of a conversation's files, and saves what they change. */
export class ScriptRunner {
  readonly sandbox = new Sandbox();
  /** The terminals' workers are apart, so that they never push out an agent's notebook. */
  readonly terminals = new Sandbox();

  constructor(
    private readonly store: Store,
    private readonly settings: Settings,
    private readonly sessions: Sessions,
    private readonly consoles: Consoles,
  ) {}

  async runFile(key: string, sessionId: string, fileId: string, skipScan: boolean): Promise<void> {
    const live = new LiveRun(this.consoles, key);
    // Its own handle keeps the files open while the user reads another conversation.
    await withHandle(this.sessions.open(sessionId), async (session) => {
      const snapshot = await Snapshot.take(session.workspace);
      const file = snapshot.files.find(({ id }) => id === fileId);
      const language = scriptLanguageOf(file);
      if (!file || !language) throw new Error(`Only ${listScriptLanguages('and')} files can be run.`);
      const code = await snapshot.text(file.path);
      const finding = skipScan ? undefined : scan(language, code);
      if (finding) return live.block(finding);

      const foreign = noteAuthorship(snapshot, file);
      const subject = {
        kind: 'script',
        doc: workspaceDoc(session.workspace.volumeOf(fileId).id),
        id: fileId,
      } as const;
      const hosts = async (): Promise<AllowedHosts> =>
        consentedHosts(this.store, subject, await consentVersion(await foreign()));
      const request: RunRequest = {
        ...this.#request(snapshot, language, { path: file.path, code, files: snapshot.tree }, async () =>
          (await foreign()) === '' ? 'allow' : 'ask',
        ),
        hosts: { list: async () => (await hosts()).list(), add: async (host) => (await hosts()).add(host) },
      };
      const unwatch = session.deleted.subscribe((deleted) => deleted && live.stop());
      await live
        .follow(this.sandbox.run(request), (outcome) => saveOrHold(session, snapshot, outcome, fileId))
        .finally(unwatch);
    }).catch((error: unknown) => live.fail(error));
  }

  async runForAgent(
    key: string,
    session: Session,
    job: AgentScript,
    signal: AbortSignal,
  ): Promise<AgentResult> {
    signal.throwIfAborted();
    const { language, code, path, stdin, network } = job;
    const live = new LiveRun(this.consoles, key);
    const stop = (): void => live.stop();
    signal.addEventListener('abort', stop);
    try {
      const snapshot = await Snapshot.take(session.workspace);
      for (const [at, bytes] of job.fileOverrides ?? []) {
        if (bytes) snapshot.tree.set(at, bytes);
        else snapshot.tree.delete(at);
      }
      const script: Script = {
        path: path ?? language,
        code,
        input: encodeText(stdin && stdin.replace(/\n?$/, '\n')),
        files: snapshot.tree,
        ...(!job.standalone && { notebook: path ? 'file' : 'cell' }),
      };
      const approved = typeof network === 'object' ? network : undefined;
      const inNotebook = SCRIPT_LANGUAGES[language].notebook && !job.standalone;
      const request: RunRequest = {
        ...this.#request(snapshot, language, script, () =>
          approved ? 'ask' : network ? 'allow' : NOT_ASKED_FOR,
        ),
        stdin,
        hosts: temporaryHosts(new Set(approved?.hosts)),
        askAbout: approved && ((host) => approved.ask(host, inNotebook && !fresh)),
      };
      const { execution, fresh } = inNotebook
        ? this.sandbox.runInNotebook(`${session.id}/${language}`, request)
        : { execution: this.sandbox.run(request), fresh: false };
      return {
        ...(await live.follow(execution, (outcome) =>
          job.fileOverrides ? Promise.resolve({ notes: [] }) : saveOrHold(session, snapshot, outcome),
        )),
        fresh,
      };
    } finally {
      signal.removeEventListener('abort', stop);
      live.clear();
    }
  }

  async runTyped(
    key: string,
    sessionId: string,
    { code, shell, ranPython, ...rest }: TypedCommand,
  ): Promise<FinishedRun> {
    const live = new LiveRun(this.consoles, key);
    return withHandle(this.sessions.open(sessionId), async (session) => {
      const snapshot = await Snapshot.take(session.workspace);
      const script = { path: 'bash', code, shell, files: snapshot.tree };
      const request = { ...this.#request(snapshot, 'bash', script, () => 'ask'), ...rest };
      const { execution } = this.terminals.runInNotebook(key, request);
      return live.follow(execution, (outcome) => {
        // Python cannot be cleaned of all that a program did to it, so the next command gets a new worker.
        if (ranPython() && !session.deleted.value) this.terminals.restartNotebook(key, 'python');
        return saveOrHold(session, snapshot, outcome, 'terminal');
      });
    }).catch((error: unknown) => live.fail(error));
  }

  #request(
    snapshot: Snapshot,
    language: ScriptLanguage,
    script: Script,
    rule: RunRequest['network'],
  ): RunRequest {
    const { preferences } = this.settings;
    const { scriptIdleSeconds, scriptTotalSeconds, packageAddress } = preferences.value;
    return {
      language,
      script,
      packageAddress,
      files: snapshot,
      limits: { idleSeconds: scriptIdleSeconds, totalSeconds: scriptTotalSeconds },
      network: () => (preferences.value.scriptNetwork ? rule() : SWITCHED_OFF),
    };
  }
}
