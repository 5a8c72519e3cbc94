import { chatGpt } from './chatgpt';
import { claude } from './claude';
import { llamaCpp } from './llama-cpp';
import { openWebUi } from './open-webui';
import type { Importer } from './source';

export const IMPORTERS: readonly Importer[] = [chatGpt, claude, openWebUi, llamaCpp];
