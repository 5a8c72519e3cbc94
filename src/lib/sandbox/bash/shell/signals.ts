/** In the order of their numbers on Linux. */
export const SIGNALS = (
  'EXIT HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP TSTP TTIN TTOU URG ' +
  'XCPU XFSZ VTALRM PROF WINCH IO PWR SYS'
).split(' ');

/** `15`, `term` and `SIGTERM` are all `TERM`. */
export function signalName(spec: string): string {
  return (/^\d+$/.test(spec) && SIGNALS[Number(spec)]) || spec.toUpperCase().replace(/^SIG/, '');
}

/** The status of a process that this signal has ended. */
export function statusAfter(name: string): number {
  return 128 + SIGNALS.indexOf(name);
}
