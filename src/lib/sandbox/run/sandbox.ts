import type { Unsubscribe } from '$lib/base/signal';
import { NetworkLink } from '../frame/network';
import { LIMITS } from '../limits';
import { Execution, type RunOutcome, type RunRequest } from './execution';
import { Interpreter } from './interpreter';

/** Each holds a whole Python, so the one used longest ago makes way. */
const MAX_NOTEBOOKS = 3;

interface Notebook {
  interpreter: Interpreter;
  busy: boolean;
  /** Shuts a large one down after its rest. */
  timer?: ReturnType<typeof setTimeout>;
}

/** Hands out interpreters: a new one for each run, a lasting one for each notebook. */
export class Sandbox {
  readonly #notebooks = new Map<string, Notebook>();
  #spare: Interpreter | undefined;
  #spareHolders = 0;

  /** Keeps one Python started and unused until every holder has let go. */
  holdSpare(): Unsubscribe {
    this.#spareHolders++;
    this.#updateSpare();
    return () => {
      this.#spareHolders--;
      // A holder that only hands over to another should not cost a new start.
      setTimeout(() => this.#updateSpare());
    };
  }

  run(request: RunRequest): Execution {
    const interpreter = request.language === 'python' ? this.#takeSpare() : new Interpreter();
    return this.#execute(request, interpreter, () => interpreter.close());
  }

  /** `fresh` says that no variables of earlier runs exist. Runs in one notebook must not overlap. */
  runInNotebook(id: string, request: RunRequest): { execution: Execution; fresh: boolean } {
    const known = this.#notebooks.get(id);
    const fresh = !known || known.interpreter.closed;
    clearTimeout(known?.timer);
    if (fresh) known?.interpreter.close();
    const notebook: Notebook = {
      interpreter: fresh ? this.#takeSpare() : known.interpreter,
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
    const rest = ({ heldBytes = 0 }: RunOutcome): void => {
      notebook.busy = false;
      // Even a closed interpreter refers to its last run, with the contents of that run's files.
      if (notebook.interpreter.closed) drop();
      else if (heldBytes > LIMITS.largeNotebookBytes)
        notebook.timer = setTimeout(drop, LIMITS.largeNotebookIdleMs);
    };
    return { execution: this.#execute(request, notebook.interpreter, rest), fresh };
  }

  #execute(request: RunRequest, interpreter: Interpreter, onEnd: (outcome: RunOutcome) => void): Execution {
    const execution = new Execution(request, interpreter, new NetworkLink());
    void execution.outcome.then((outcome) => {
      onEnd(outcome);
      // Not sooner: a Python that is starting would take processor time from the run.
      this.#updateSpare();
    });
    return execution;
  }

  #takeSpare(): Interpreter {
    const spare = this.#spare;
    this.#spare = undefined;
    return spare && !spare.closed ? spare : new Interpreter();
  }

  #updateSpare(): void {
    if (this.#spareHolders === 0) {
      this.#spare?.close();
      this.#spare = undefined;
    } else if (!this.#spare) {
      this.#spare = new Interpreter();
      this.#spare.warmUp();
    }
  }
}
