import { expose } from 'comlink';
import { findMatches } from './matching';

expose(findMatches);
