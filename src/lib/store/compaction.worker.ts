import { expose } from 'comlink';
import { compactUpdates } from './compaction';

expose(compactUpdates);
