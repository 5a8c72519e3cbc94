import type { Unsubscribe } from '$lib/base/signal';
import { NetworkLink } from '../frame/network';
import type { ScriptLanguage } from '../languages';
import { LIMITS } from '../limits';
import { Execution, type RunOutcome, type RunRequest } from './execution';
import { Interpreter } from './interpreter';

/** Each notebook takes much memory, so the least recently used one is closed when there are more. */
const MAX_NOTEBOOKS = 3;

/** An interpreter that keeps its variables from one run to the next. */
interface Notebook {
  interpreter: Interpreter;
  busy: boolean;
  /** Closes a notebook that holds much memory once it has been idle for a while. */
  timer?: ReturnType<typeof setTimeout>;
}

/** Starts runs. Each gets a new interpreter, unless it runs in a notebook. */
export class Sandbox {
  readonly #notebooks = new Map<string, Notebook>();
  /** A spare is an interpreter that has been started ahead of time and not yet used. */
  readonly #spares = new Map<ScriptLanguage, Interpreter>();
  readonly #spareHolders = new Map<ScriptLanguage, number>();

  /** Keeps a spare for this language until every caller has unsubscribed. */
  holdSpare(language: ScriptLanguage): Unsubscribe {
    const count = (change: number): void =>
      void this.#spareHolders.set(language, (this.#spareHolders.get(language) ?? 0) + change);
    count(1);
    this.#updateSpares();
    return () => {
      count(-1);
      // The delay keeps the spare when one caller is replaced by another, as when the user switches files.
      setTimeout(() => this.#updateSpares());
    };
  }

  run(request: RunRequest): Execution {
    const interpreter = this.#takeSpare(request.language);
    return this.#execute(request, interpreter, () => interpreter.close());
  }

  /** `fresh` says that no variables of earlier runs exist. Runs in one notebook must not overlap. */
  runInNotebook(id: string, request: RunRequest): { execution: Execution; fresh: boolean } {
    const known = this.#notebooks.get(id);
    const fresh = !known || known.interpreter.closed;
    clearTimeout(known?.timer);
    if (fresh) known?.interpreter.close();
    const notebook: Notebook = {
      interpreter: fresh ? this.#takeSpare(request.language) : known.interpreter,
      busy: true,
    };
    this.#notebooks.delete(id);
    this.#notebooks.set(id, notebook);
    for (const [other, { interpreter, busy }] of this.#notebooks) {
      if (busy || this.#notebooks.size <= MAX_NOTEBOOKS) continue;
      interpreter.close();
      this.#notebooks.delete(other);
    }
    const drop = (): void => {
      notebook.interpreter.close();
      if (this.#notebooks.get(id) === notebook) this.#notebooks.delete(id);
    };
    const onEnd = ({ heldBytes = 0 }: RunOutcome): void => {
      notebook.busy = false;
      // A closed interpreter still refers to its last run's files, so it is dropped to free them.
      if (notebook.interpreter.closed) drop();
      else if (heldBytes > LIMITS.largeNotebookBytes)
        notebook.timer = setTimeout(drop, LIMITS.largeNotebookIdleMs);
    };
    return { execution: this.#execute(request, notebook.interpreter, onEnd), fresh };
  }

  closeNotebook(id: string): void {
    this.#notebooks.get(id)?.interpreter.close();
    this.#notebooks.delete(id);
  }

  /** Replaces a notebook's interpreter with one that starts this language at once. */
  restartNotebook(id: string, language: ScriptLanguage): void {
    this.closeNotebook(id);
    const interpreter = new Interpreter();
    interpreter.preload(language);
    this.#notebooks.set(id, { interpreter, busy: false });
  }

  #execute(request: RunRequest, interpreter: Interpreter, onEnd: (outcome: RunOutcome) => void): Execution {
    const execution = new Execution(request, interpreter, new NetworkLink());
    void execution.outcome.then((outcome) => {
      onEnd(outcome);
      // A spare is replaced only now, because starting it would take processor time from the run.
      this.#updateSpares();
    });
    return execution;
  }

  /** Gives a new interpreter if there is no spare. */
  #takeSpare(language: ScriptLanguage): Interpreter {
    const spare = this.#spares.get(language);
    this.#spares.delete(language);
    return spare && !spare.closed ? spare : new Interpreter();
  }

  #updateSpares(): void {
    for (const [language, holders] of this.#spareHolders) {
      if (holders === 0) {
        this.#spares.get(language)?.close();
        this.#spares.delete(language);
      } else if (!this.#spares.has(language)) {
        const spare = new Interpreter();
        this.#spares.set(language, spare);
        spare.preload(language);
      }
    }
  }
}
