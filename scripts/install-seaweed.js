// Makes sure that there is an S3 server for the sync tests.
import { installProgram, SEAWEED } from './conda.js';

installProgram(SEAWEED);
