/* What the commands that start another language's runtime share. */
import type { IFileSystem } from 'just-bash/browser';
import type { Bytes } from '$lib/base/bytes';
import { messageOf } from '$lib/base/errors';
import type { Terminal } from '../../runtime';
import { binary, BROKEN_PIPE } from '../io/output';
import { BrokenPipe, Pipe } from '../io/pipe';
import { nextTurn } from '../io/streams';
import { failure, success, type ExecResult } from '../library';
import { fromArray, toArray, toText } from '../text/bytes';
import { awaitBytes, awaitRecords } from './input';
import type { Shell } from './shell';

const BLOCK_BYTES = 2 ** 16;

/** A runtime cannot wait for its output to be taken, so this pauses it after each block, and ends it once a write has failed. */
function outputOf(shell: Shell, name: string): Pick<Terminal, 'write' | 'writeBytes' | 'afterWrite'> {
  const output = shell.descriptors.get(1)?.output;
  let unsent = 0;
  let status = 0;
  function write(result: ExecResult): void {
    try {
      shell.emit(result);
    } catch (error) {
      status = error instanceof BrokenPipe ? BROKEN_PIPE : 1;
      if (status === 1 && result.stdout) shell.emit(failure(`${name}: write error: ${messageOf(error)}`));
      throw error;
    }
  }
  function afterWrite(): number | Promise<number> {
    if (status || unsent < BLOCK_BYTES) return status;
    unsent = 0;
    // To wait for room in a pipe could last forever, as its reader may be waiting for this runtime.
    if (output instanceof Pipe) return nextTurn().then(() => 0);
    return shell
      .send({ ...success(), internalProducerCommand: name })
      .then((sent) => (status = sent.exitCode));
  }
  return {
    write: (stream, text) => write({ ...success(), [stream]: text }),
    writeBytes(bytes) {
      unsent += bytes.length;
      write(binary(fromArray(bytes)));
    },
    ...(!output?.isConsole && { afterWrite }),
  };
}

/** A read that is still waiting when the command has ended takes nothing from the next command. */
export function streamsOf(shell: Shell, name: string, isRunning = () => true): Terminal {
  const { input } = shell;
  const take = (length: number): string => (isRunning() ? input.take(length) : '');
  return {
    ...outputOf(shell, name),
    reader: shell.host.terminal.reader,
    note: shell.host.terminal.note,
    async readLine() {
      const line = take(await awaitRecords(shell, input, 1));
      return line ? toText(line.replace(/\n$/, '')) : null;
    },
    ...(input.kind !== 'console' && {
      async readBytes() {
        await awaitBytes(shell, input, 1);
        return toArray(take(BLOCK_BYTES)) as Bytes;
      },
    }),
  };
}

/** Lets `which`, `command -v` and a full path find these commands. */
export async function listPrograms(fs: IFileSystem, names: string[]): Promise<void> {
  for (const name of names) {
    await fs.writeFile(`/usr/bin/${name}`, `${name} "$@"\n`);
    await fs.chmod(`/usr/bin/${name}`, 0o755);
  }
}
