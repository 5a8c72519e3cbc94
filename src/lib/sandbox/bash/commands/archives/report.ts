import { messageOf } from '$lib/base/errors';
import { encodeText } from '$lib/base/text';
import { binaryOutput } from '../common/binary';
import type { Context, Tool } from '../common/options';

/** The output of a command that goes on to the next file after an error. */
export class Report {
  readonly output: Uint8Array[] = [];
  stderr = '';
  exitCode = 0;

  constructor(private readonly command: string) {}

  print(line: string): void {
    this.output.push(encodeText(`${line}\n`));
  }

  warn(message: string): void {
    this.stderr += `${this.command}: ${message}\n`;
  }

  fail(problem: unknown, exitCode: number): void {
    this.warn(messageOf(problem));
    this.exitCode ||= exitCode;
  }
}

/** What `run` throws ends the command with `exitCode`, and keeps the output so far. */
export function reporting(
  command: string,
  exitCode: number,
  run: (args: string[], ctx: Context, report: Report) => Promise<void>,
): Tool {
  return async (args, ctx) => {
    const report = new Report(command);
    await run(args, ctx, report).catch((error: unknown) => report.fail(error, exitCode));
    return { ...binaryOutput(report.output), stderr: report.stderr, exitCode: report.exitCode };
  };
}
