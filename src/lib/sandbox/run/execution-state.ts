import { NO_OUTPUT, type Output } from '../output';

export interface RunEnd {
  cause: 'exit' | 'stopped' | 'idle' | 'total' | 'failed';
  /** Set when the script ended by itself. */
  exitCode?: number;
  /** It was refused memory, and its interpreter was closed afterwards. */
  outOfMemory?: boolean;
  /** A sentence for the user and the model. */
  message: string;
  /** Without the time spent loading. */
  ms: number;
}

/** All that a console shows of a run, as plain data that can be sent to another tab. */
export interface ExecutionState {
  output: Output;
  loading?: { what: string; bytes: number };
  /** `open` takes lines ahead of the script's next read. */
  input: 'closed' | 'waiting' | 'open';
  /** The line that is waited for is a password. */
  secret?: boolean;
  /** How many times input has been taken. An answer from afar names the count that its sender saw. */
  answers?: number;
  /** The last answer, if it came too late to be used. */
  lateAnswer?: string;
  /** The server that the script wants to reach, while the user is asked. */
  networkQuestion?: string;
  replayed?: boolean;
  end?: RunEnd;
}

export const STARTING: ExecutionState = { output: NO_OUTPUT, input: 'closed' };
