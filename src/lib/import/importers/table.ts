import { chatGpt } from './chatgpt';
import { claude } from './claude';
import type { Importer } from './importer';
import { llamaCpp } from './llama-cpp';
import { openWebUi } from './open-webui';

export const IMPORTERS: readonly Importer[] = [chatGpt, claude, openWebUi, llamaCpp];
