import { expose, wrap } from 'comlink';
import { diffTrees } from '../changes';
import { ContentReader } from '../content-reader';
import { scriptLanguageName, type ScriptLanguage } from '../languages';
import { MemoryBudget, OUT_OF_MEMORY } from '../memory';
import { limitHeaps } from '../python/memory-limits';
import type { Runtime, Script, Terminal } from '../runtime';
import { createHostFetch } from './fetch';
import { FileReporter } from './file-reporter';
import { OutputThrottle } from './output-throttle';
import { receivePorts } from './ports';
import type { WorkerHost, RunReport, ScriptWorker } from './protocol';
import { RunScope } from './run-scope';
import { RUNTIME_LOADERS } from './runtimes';

/** A command such as `grep -r` can fail to read thousands of files. */
const MOST_NOTES = 5;

function createWorker(host: WorkerHost, memory: MemoryBudget): ScriptWorker {
  const scope = new RunScope(globalThis);
  const fetch = createHostFetch({
    loadFile: (name) => host.loadFile(name),
    request: (request) => scope.during(() => host.request(request)),
  });
  globalThis.fetch = fetch;
  const throttle = new OutputThrottle((output) => host.write(output));
  const started = new Set<Runtime>();
  /** Those that are holding back output or file reports. Timers do not fire in a busy loop, so the runtime polls them. */
  const holders = new Set<{ poll(): void }>();
  function noteHold(holder: { poll(): void }, holding: boolean): void {
    if (holding) holders.add(holder);
    else holders.delete(holder);
    const poll = holders.size > 0 ? () => [...holders].forEach((each) => each.poll()) : undefined;
    for (const runtime of started) runtime.whileBusy?.(poll);
  }
  throttle.onHold = (holding) => noteHold(throttle, holding);

  const network = { fetch, awaitPermission: (url: string) => host.awaitPermission(url) };
  const terminal: Terminal = {
    write: (kind, text) => throttle.write({ kind, text }),
    showFigure: (path, png) => throttle.write({ kind: 'figure', path, png }),
    noteShell: (report) => host.noteShell(report),
    readLine(): Promise<string | null> {
      void throttle.flush();
      return host.readLine();
    },
    readSecret(prompt): Promise<string | null> {
      throttle.write({ kind: 'stdout', text: prompt });
      void throttle.flush();
      return host.readLine(true);
    },
  };

  const loading: Partial<Record<ScriptLanguage, Promise<Runtime>>> = {};
  async function load(language: ScriptLanguage): Promise<Runtime> {
    const runtime = await (loading[language] ??= RUNTIME_LOADERS[language]({
      host,
      network,
      memory,
      runtimeOf,
    }));
    started.add(runtime);
    return runtime;
  }

  function runtimeOf(language: ScriptLanguage): Runtime {
    return {
      async run(script, streams) {
        host.setLoading(scriptLanguageName(language));
        const runtime = await load(language);
        if (!runtime.loadsPackages) host.setLoading(null);
        // Figures and password prompts go to the console even when a shell has redirected the streams.
        const { showFigure, readSecret } = terminal;
        return runtime.run(script, { showFigure, readSecret, ...streams });
      },
    };
  }

  return {
    preload: async (language) => void (await load(language)),
    async run(language: ScriptLanguage, script: Script): Promise<RunReport> {
      const reporter = new FileReporter(script.files, (report) => host.noteFiles(report));
      reporter.onHold = (holding) => noteHold(reporter, holding);
      const notes = new Set<string>();
      const note = (sentence: string): void => void (notes.size < MOST_NOTES && notes.add(sentence));
      const reader = new ContentReader(host);
      reader.onFailure = ({ message }) => note(message);
      // The page can make the pack while Python or Node starts.
      if (language !== 'bash') reader.loadPack('quick').catch(() => {});
      scope.begin();
      try {
        const { exitCode, files } = await runtimeOf(language).run(script, {
          ...terminal,
          files: reporter,
          reader,
          note,
        });
        reporter.cancel();
        const { changed, refused } = diffTrees(script.files, files);
        return {
          exitCode,
          memory: { bytes: memory.measure(), exhausted: memory.exhausted },
          changed,
          refused: [...notes, ...refused],
        };
      } catch (error) {
        throw memory.exhausted ? new Error(OUT_OF_MEMORY) : error;
      } finally {
        reporter.flush();
        scope.end();
        await throttle.flush();
      }
    },
  };
}

receivePorts((api, hostPort) => {
  const host = wrap<WorkerHost>(hostPort);
  const memory = new MemoryBudget();
  limitHeaps(memory);
  expose(createWorker(host, memory), api);
});
