import { messageOf } from '$lib/base/errors';
import { ExitError, success, type ExecResult } from '../library';
import { toBytes } from '../text/bytes';
import { BrokenPipe } from './pipe';
import type { Descriptors } from './streams';

/** The status of a process that SIGPIPE has ended. */
export const BROKEN_PIPE = 141;
/** These commands are builtins, so a SIGPIPE in one ends the shell itself. */
const BUILT_IN = new Set(['echo', 'printf']);

export function bytesOf({ stdout, stdoutKind, stdoutEncoding }: ExecResult): string {
  return (stdoutKind ? stdoutKind === 'bytes' : stdoutEncoding === 'binary') ? stdout : toBytes(stdout);
}

export function binary(stdout: string): ExecResult {
  return { ...success(stdout), stdoutKind: 'bytes' };
}

/** Writes a result's output to descriptors 1 and 2 without waiting for room. Returns the result without it. */
export function emit(descriptors: Descriptors, result: ExecResult): ExecResult {
  if (result.stderr) descriptors.get(2)?.output?.write(toBytes(result.stderr));
  if (result.stdout) {
    const output = descriptors.get(1)?.output;
    if (!output) throw new Error('Bad file descriptor');
    output.write(bytesOf(result));
  }
  return {
    ...success(),
    exitCode: result.exitCode,
    internalPipeStatusOverride: result.internalPipeStatusOverride,
  };
}

/** As `emit`, but waits until the output has arrived, and turns a write that fails into the command's failure. */
export async function send(descriptors: Descriptors, result: ExecResult): Promise<ExecResult> {
  const command = result.internalProducerCommand;
  try {
    const rest = emit(descriptors, result);
    await descriptors.get(2)?.output?.drain?.();
    await descriptors.get(1)?.output?.drain?.();
    return rest;
  } catch (error) {
    if (error instanceof BrokenPipe) {
      if (BUILT_IN.has(command ?? '')) throw new ExitError(BROKEN_PIPE);
      return { ...success(), exitCode: BROKEN_PIPE };
    }
    const stderr = `${command ?? 'bash'}: write error: ${messageOf(error)}\n`;
    // Standard error may be what has failed.
    if (result.stdout || !result.stderr) await send(descriptors, { stdout: '', stderr, exitCode: 1 });
    return { ...success(), exitCode: 1 };
  }
}

export const hasOutput = ({ stdout, stderr }: ExecResult): boolean => stdout !== '' || stderr !== '';
