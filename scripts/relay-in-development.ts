import { readFile } from 'node:fs/promises';
import type { Plugin } from 'vite';
import { relayHeaders } from '../bin/relay.js';

/** Makes the development server send the relay as the `easel` command does. */
export function relayInDevelopment(): Plugin {
  return {
    name: 'relay-in-development',
    configureServer({ middlewares }) {
      middlewares.use((request, response, next) => {
        const headers = relayHeaders(new URL(request.url ?? '/', 'http://localhost'));
        if (!headers) return next();
        readFile('static/sandbox/relay.html').then(
          (page) => response.writeHead(200, { 'content-type': 'text/html', ...headers }).end(page),
          next,
        );
      });
    },
  };
}
