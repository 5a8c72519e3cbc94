import { expose } from 'comlink';
import { changesBetween, wordsBetween } from './word-diff';

expose({ changesBetween, wordsBetween });
