import { NO_OUTPUT, type Output } from '../output';

export interface RunEnd {
  cause: 'exit' | 'stopped' | 'idle' | 'total' | 'failed';
  /** Set when the script ended by itself. */
  exitCode?: number;
  /** It was refused memory, and its interpreter was closed afterwards. */
  outOfMemory?: boolean;
  /** A sentence for the user and the model. */
  message: string;
  /** How long it ran, without the time spent loading. */
  ms: number;
}

/** All that a console shows of a run, as plain data that can be sent to another tab. */
export interface ExecutionState {
  output: Output;
  loading?: { what: string; bytes: number };
  /** While `open`, the user may type lines ahead. While `waiting`, the script is blocked until a line comes. */
  input: 'closed' | 'waiting' | 'open';
  /** The line that is waited for is a password. */
  secret?: boolean;
  /**
   * The number of inputs received. Input from another device states the number that it saw, so that a late one can be
   * dropped.
   */
  answers?: number;
  /** The last answer, if it came too late to be used. */
  lateAnswer?: string;
  /** The server that the script wants to reach, while the user is asked. */
  networkQuestion?: string;
  /** This browser cannot pause the script, so it is run again from its start after each answer. */
  replayed?: boolean;
  end?: RunEnd;
}

export const STARTING: ExecutionState = { output: NO_OUTPUT, input: 'closed' };
