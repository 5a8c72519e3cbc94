// Makes sure that there is an S3 server for the sync tests.
import { spawnSync } from 'node:child_process';
import { findSeaweed, SEAWEED_FOLDER } from './seaweed.js';

const CREATE = [
  'create',
  '--yes',
  '--quiet',
  '--prefix',
  SEAWEED_FOLDER,
  '--override-channels',
  '-c',
  'conda-forge',
  'seaweedfs',
];

/** @param {string} installer */
function installWith(installer) {
  spawnSync(installer, CREATE, { stdio: 'inherit' });
  return findSeaweed();
}

if (!findSeaweed() && !['micromamba', 'mamba', 'conda'].some(installWith)) {
  console.error(
    'The sync tests need SeaweedFS, and it could not be found or installed.\n' +
      'Put its `weed` program on the PATH, or install micromamba, with which this gets it from conda-forge.',
  );
  process.exit(1);
}
