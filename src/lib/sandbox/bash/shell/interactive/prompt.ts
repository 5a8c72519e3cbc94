import type { SavedShell } from '../../../saved-shell';
import { parse, type ExecResult } from '../../library';
import type { Shell } from '../shell';

/** Runs a command that was typed in the terminal. */
export class Prompt {
  constructor(
    private readonly code: string,
    private readonly saved: SavedShell,
  ) {}

  run(shell: Shell): Promise<ExecResult> {
    shell.ctx.state.cwd = this.saved.cwd;
    return shell.process.run(() => shell.executeScript(parse(this.code)));
  }
}
