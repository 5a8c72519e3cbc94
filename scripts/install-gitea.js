// Makes sure that there is a Gitea for the tests of repositories.
import { GITEA, installProgram } from './conda.js';

installProgram(GITEA);
