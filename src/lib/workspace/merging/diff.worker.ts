import { expose } from 'comlink';
import { diffWithTimeout } from './line-diff';

expose(diffWithTimeout);
