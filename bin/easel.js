#!/usr/bin/env node
import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { isIPv6 } from 'node:net';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { serveFolder } from './server.js';

const DEFAULT_HOST = '127.0.0.1';
const DEFAULT_PORT = 7273;
const BUILD = new URL('../build/', import.meta.url);

const HELP = `Usage: easel [options]

Serves Easel, a private workbench for AI agents that runs in your browser.

Options:
  -p, --port <number>   Port to listen on (default: ${DEFAULT_PORT})
      --host <address>  Address to listen on (default: ${DEFAULT_HOST}, this computer only)
  -o, --open            Open Easel in your browser
  -v, --version         Print the version
  -h, --help            Print this help

The browser keeps your data under the address, so another port or host starts empty.`;

const options = readOptions();
if (options.help) console.log(HELP);
else if (options.version) console.log(readVersion());
else serve(options.host, readPort(options.port), options.open);

/** @returns {{ port: string, host: string, open: boolean, version?: boolean, help?: boolean }} */
function readOptions() {
  try {
    return parseArgs({
      options: {
        port: { type: 'string', short: 'p', default: String(DEFAULT_PORT) },
        host: { type: 'string', default: DEFAULT_HOST },
        open: { type: 'boolean', short: 'o', default: false },
        version: { type: 'boolean', short: 'v' },
        help: { type: 'boolean', short: 'h' },
      },
    }).values;
  } catch (error) {
    return fail(`${/** @type {Error} */ (error).message}\nRun "easel --help" to see the options.`);
  }
}

/** @returns {string} */
function readVersion() {
  return JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8')).version;
}

/**
 * @param {string} text
 * @returns {number}
 */
function readPort(text) {
  const port = Number(text);
  if (/^\d+$/.test(text) && port >= 1 && port <= 65535) return port;
  return fail(`The port must be a whole number from 1 to 65535, not ${JSON.stringify(text)}.`);
}

/**
 * @param {string} host
 * @param {number} port
 * @param {boolean} open
 */
function serve(host, port, open) {
  // Node reads an empty host as "every network".
  if (!isIPv6(host) && !/^[\w.-]+$/.test(host)) {
    fail(`The host must be a name or an IP address, not ${JSON.stringify(host)}.`);
  }
  if (!existsSync(new URL('index.html', BUILD))) fail('Easel is not built. Run "npm run build" first.');

  const address = addressOf(host, port);
  createServer(serveFolder(fileURLToPath(BUILD)))
    .on('error', (error) => fail(explain(error, host, port)))
    .listen(port, host, () => {
      console.log([`Easel is running at ${address}`, ...warnings(host, port), 'Ctrl+C stops it.'].join('\n'));
      if (open) openInBrowser(address);
    });
}

/**
 * @param {string} host
 * @param {number} port
 * @returns {string}
 */
function addressOf(host, port) {
  if (host === '0.0.0.0' || host === '::') return addressOf(DEFAULT_HOST, port);
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}/`;
}

/**
 * @param {string} host
 * @param {number} port
 * @returns {string[]}
 */
function warnings(host, port) {
  const usual = addressOf(DEFAULT_HOST, DEFAULT_PORT);
  const lines = [
    addressOf(host, port) === usual
      ? 'Your data belongs to this address: another port starts empty.'
      : `Data belongs to the address, so this one starts empty. What you saved at ${usual} stays there.`,
  ];
  if (!/^(127\.[\d.]+|::1|localhost)$/.test(host)) {
    lines.push('Other devices can reach this server, but their browsers run Easel only behind HTTPS.');
  }
  return lines;
}

/**
 * @param {NodeJS.ErrnoException} error
 * @param {string} host
 * @param {number} port
 * @returns {string}
 */
function explain(error, host, port) {
  switch (error.code) {
    case 'EADDRINUSE':
      return (
        `Port ${port} is taken. If Easel is already running, open ${addressOf(host, port)}\n` +
        'Otherwise stop the program that uses the port, or choose another with --port.\n' +
        'Your data belongs to the address: another port starts empty.'
      );
    case 'EACCES':
      return `You may not listen on port ${port}. Choose one above 1023 with --port.`;
    case 'EADDRNOTAVAIL':
    case 'ENOTFOUND':
      return `${host} is not an address of this computer. Leave out --host to use ${DEFAULT_HOST}.`;
    default:
      return `Could not listen on ${host}, port ${port}: ${error.message}`;
  }
}

/** @param {string} address */
function openInBrowser(address) {
  /** @type {Partial<Record<NodeJS.Platform, string>>} */
  const openers = { darwin: 'open', win32: 'explorer' };
  spawn(openers[process.platform] ?? 'xdg-open', [address], { stdio: 'ignore', detached: true })
    .on('error', () => console.error(`Could not start a browser. Open ${address} yourself.`))
    .unref();
}

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(message);
  process.exit(1);
}
