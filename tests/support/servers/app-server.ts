import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { serveFolder } from '../../../bin/server.js';

export const BUILD = fileURLToPath(new URL('../../../build', import.meta.url));

export interface Site {
  /** The app's address, ending in a slash. */
  url: string;
  /** Stops the server and drops its open connections. */
  stop(): Promise<void>;
}

/**
 * Serves a build on a free loopback port. Nothing exists outside `basePath`. It sends the headers of the `easel` command,
 * or with `staticHost` those of a host that knows nothing of Easel and has hardened all its pages.
 */
export async function startSite({ root = BUILD, basePath = '/', staticHost = false } = {}): Promise<Site> {
  const serve = serveFolder(root);
  const server = createServer((request, response) => {
    if (staticHost) {
      const writeHead = response.writeHead.bind(response);
      response.writeHead = (status: number, { 'connection-allowlist': _, ...headers } = {}) =>
        writeHead(status, { ...headers, 'cross-origin-embedder-policy': 'credentialless' });
    }
    if (!request.url?.startsWith(basePath)) return void response.writeHead(404).end();
    request.url = request.url.slice(basePath.length - 1);
    serve(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${basePath}`,
    stop: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

/** Runs an installed `easel` command on a free loopback port. */
export async function startCommand(command: string): Promise<Site> {
  const { url, stop: freePort } = await startSite();
  await freePort();
  const child = spawn(command, ['--port', new URL(url).port], { stdio: ['ignore', 'pipe', 'inherit'] });
  const ended = once(child, 'exit');
  await Promise.race([once(child.stdout, 'data'), ended]);
  return {
    url,
    async stop() {
      child.kill();
      await ended;
    },
  };
}
