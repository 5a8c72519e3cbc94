import { expose } from 'comlink';
import { PastedHtml } from './convert';

expose(PastedHtml);
