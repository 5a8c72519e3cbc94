import { log } from './console';

export function reportErrors(): void {
  addEventListener('error', ({ message, filename, lineno }) => {
    const name = /^data:[^,]*;name=([^;,]+)/.exec(filename)?.[1];
    log({
      level: 'error',
      text: name ? `${message} (${decodeURIComponent(name)}, line ${lineno})` : message,
    });
  });
  addEventListener('unhandledrejection', ({ reason }) =>
    log({ level: 'error', text: `Uncaught (in promise) ${reason}` }),
  );
}
