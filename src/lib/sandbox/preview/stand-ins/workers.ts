import { localAddress, type ReadBlob } from './workspace-files';
import { wrapConstructor } from './wrap';

/**
 * A worker has to exist before its file is read, so it starts with this code. That takes the file's address from the
 * first message, and holds the page's messages until the file has run.
 */
const starter = (isModule: boolean): string => `
  const held = [];
  const hold = (event) => (event.stopImmediatePropagation(), held.push(event));
  const start = async (event) => {
    if (!event.data?.easelScript) return hold(event);
    event.stopImmediatePropagation();
    try {
      ${isModule ? 'await import' : 'importScripts'}(event.data.easelScript);
    } catch (error) {
      reportError(error);
    }
    removeEventListener('message', start);
    for (const { data, ports } of held) dispatchEvent(new MessageEvent('message', { data, ports: [...ports] }));
  };
  addEventListener('message', start);`;

const scriptUrl = (code: string): string => `data:text/javascript;charset=utf-8,${encodeURIComponent(code)}`;

/** Lets `new Worker('w.js')` run a workspace file of plain JavaScript, which cannot load other files. */
export function serveWorkers(read: ReadBlob): void {
  window.Worker = wrapConstructor(Worker, (construct, values) => {
    const [address, options] = values as ConstructorParameters<typeof Worker>;
    const href = localAddress(address);
    if (href === undefined) return construct(...values);
    const worker = construct(scriptUrl(starter(options?.type === 'module')), options);
    void read(href).then(async (file) => {
      if (file) return worker.postMessage({ easelScript: scriptUrl(await file.text()) });
      worker.terminate();
      worker.dispatchEvent(new Event('error'));
    });
    return worker;
  });
}
