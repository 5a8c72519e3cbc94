const SLICE_MS = 8;

let queue: Promise<void> = Promise.resolve();
let deadline = 0;

function pause(): Promise<void> {
  return new Promise((resolve) => {
    setTimeout(() => {
      deadline = performance.now() + SLICE_MS;
      resolve();
    });
  });
}

/** Resolves in a task of its own, after earlier callers, so that decoration never holds up input or paint. */
export function yieldToBrowser(): Promise<void> {
  return (queue = queue.then(pause));
}

/** Runs a small job after earlier ones, in the same task as theirs while that is still short. */
export function schedule(job: () => void): Promise<void> {
  const done = queue.then(() => (performance.now() < deadline ? undefined : pause())).then(job);
  queue = done.catch(() => undefined);
  return done;
}
