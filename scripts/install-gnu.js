// Makes sure that the programs are there with which `npm run test:gnu` compares the shell.
import { requirePrograms } from './debian-packages.js';

requirePrograms({
  gawk: 'gawk',
  jq: 'jq',
  bc: 'bc',
  column: 'bsdextrautils',
  diff: 'diffutils',
  find: 'findutils',
  tac: 'coreutils',
});
