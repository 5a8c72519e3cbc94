// Finds the programs with which tests drive Firefox and WebKit.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** @returns {string | undefined} */
export function findFirefox() {
  return process.env.FIREFOX_PATH ?? onPath('firefox') ?? onPath('firefox-esr');
}

/**
 * WebKitGTK has no headless mode, so its driver runs on a display of its own.
 * @returns {string[] | undefined} A command and its arguments.
 */
export function findWebKitDriver() {
  const [display, driver] = [onPath('xvfb-run'), onPath('WebKitWebDriver')];
  return display && driver && onPath('xauth') ? [display, '--auto-servernum', driver] : undefined;
}

/**
 * @param {string} command
 * @returns {string | undefined}
 */
function onPath(command) {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, command))
    .find((path) => existsSync(path));
}
