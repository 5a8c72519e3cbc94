import { expose } from 'comlink';
import { matchingJobs } from './matching-jobs';

expose(matchingJobs);
