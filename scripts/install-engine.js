// Makes sure that the tests can drive the engine that the argument names: firefox or webkit.
import { findFirefox, findWebKitDriver } from './engines.js';
import { run } from './run.js';

const FIREFOX = { name: 'Firefox', find: findFirefox, packages: 'firefox-esr' };
const WEBKIT = {
  name: 'WebKitGTK’s driver and Xvfb',
  find: findWebKitDriver,
  packages: 'webkit2gtk-driver xvfb xauth',
};

const { name, find, packages } = process.argv[2] === 'webkit' ? WEBKIT : FIREFOX;

if (!find() && process.getuid?.() === 0)
  run(`apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y ${packages}`);

if (!find()) {
  console.error(
    `These tests need ${name}, which could not be found or installed.\nOn Debian: sudo apt-get install ${packages}`,
  );
  process.exit(1);
}
