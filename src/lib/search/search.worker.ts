import { expose } from 'comlink';
import { Engine } from './engine';

// The worker is named after the store that it searches.
expose(new Engine(self.name));
