/** Finds a React app that never comes to rest. It pauses between renders, so the loop guard lets it run. */
import { pause } from './settle';

/** As many as React's development build allows before it warns. The production build, which pages get, is silent. */
const MOST_RENDERS = 50;
/** Slow renders need not reach that number. */
const MOST_MS = 3000;
const PAUSE_MS = 40;

let renders = 0;

/** React reports each render to the hook of its developer tools. */
export function countRenders(): void {
  Object.assign(window, {
    __REACT_DEVTOOLS_GLOBAL_HOOK__: {
      supportsFiber: true,
      inject: () => 1,
      onCommitFiberRoot: () => renders++,
    },
  });
}

/** No timer or animation frame runs during a pause, so each render in it was caused by the one before. */
export async function renderLoopFlaw(): Promise<string | undefined> {
  const [first, start] = [renders, performance.now()];
  for (let last = -1; renders > last && renders > 0; await pause(PAUSE_MS)) {
    if (renders - first > MOST_RENDERS || performance.now() - start > MOST_MS)
      return 'React renders without end. An effect probably sets state that it depends on, or lacks its list of dependencies.';
    last = renders;
  }
  return undefined;
}
