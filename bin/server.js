import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { extname, join, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { relayHeaders } from './relay.js';

/** @type {Record<string, string>} */
const CONTENT_TYPES = {
  '.css': 'text/css; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.json': 'application/json',
  '.mjs': 'text/javascript; charset=utf-8',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
  '.webmanifest': 'application/manifest+json',
  '.woff2': 'font/woff2',
};

/**
 * Answers requests with the files in a folder, and with nothing outside it.
 * @param {string} root An absolute path.
 * @returns {import('node:http').RequestListener}
 */
export function serveFolder(root) {
  return async (request, response) => {
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      response.writeHead(405, { allow: 'GET, HEAD' }).end();
      return;
    }
    const file = await findFile(root, request.url ?? '/');
    if (!file) {
      response.writeHead(404, { 'content-type': 'text/plain' }).end('Not found');
      return;
    }
    response.writeHead(200, {
      'content-type': CONTENT_TYPES[extname(file.path)] ?? 'application/octet-stream',
      'content-length': file.size,
      'cache-control': file.immutable ? 'max-age=31536000, immutable' : 'no-cache',
      'x-content-type-options': 'nosniff',
      ...relayHeaders(new URL(request.url ?? '/', 'http://localhost')),
    });
    // Fails when the browser hangs up, and has closed both streams by then.
    await pipeline(createReadStream(file.path), response).catch(() => undefined);
  };
}

/**
 * @param {string} root
 * @param {string} url
 * @returns {Promise<{ path: string, size: number, immutable: boolean } | undefined>}
 */
async function findFile(root, url) {
  try {
    const name = decodeURIComponent(new URL(url, 'http://localhost').pathname);
    const path = join(root, name, name.endsWith('/') ? 'index.html' : '');
    if (!path.startsWith(join(root, sep))) return undefined;
    const entry = await stat(path);
    if (!entry.isFile()) return undefined;
    return { path, size: entry.size, immutable: name.startsWith('/_app/immutable/') };
  } catch {
    // A malformed address names no file either.
    return undefined;
  }
}
