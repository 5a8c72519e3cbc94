import { expose } from 'comlink';
import { diffPatiently } from './line-diff';

expose(diffPatiently);
