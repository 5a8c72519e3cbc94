// Makes sure that there is a Chromium for the browser tests, trying the least intrusive source first.
import { findChromium } from './chromium.js';
import { run } from './run.js';

const DOWNLOAD = 'npx playwright install --no-shell chromium';

const PACKAGE_MANAGERS = {
  'apt-get': 'apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y chromium',
  dnf: 'dnf install -y chromium',
  apk: 'apk add chromium',
  pacman: 'pacman -S --noconfirm chromium',
  zypper: 'zypper --non-interactive install chromium',
};

/** Ubuntu packages Chromium only as a snap; there the download works once it has its libraries. */
const AS_ROOT = [
  ...Object.entries(PACKAGE_MANAGERS).map(([name, install]) => `command -v ${name} >/dev/null && ${install}`),
  'npx playwright install-deps chromium',
];

const attempts = [DOWNLOAD, ...(process.getuid?.() === 0 ? AS_ROOT : [])];

if (!findChromium() && !attempts.some((command) => run(command) && findChromium())) {
  console.error(
    'The browser tests need Chromium, Chrome or Edge, and none could be found or installed.\n' +
      'Install one (on Debian: sudo apt-get install chromium), or set CHROMIUM_PATH to its program.',
  );
  process.exit(1);
}
