import { CHILD_TOOLS } from '$lib/features/children/tools';
import { searchHistory } from '$lib/features/history-search/tool';
import { generateImage } from '$lib/features/images/tool';
import { runCode } from '$lib/features/run-code/tool';
import { TASK_TOOLS } from '$lib/features/tasks/tools';
import type { Tool } from '../tool';
import { editCanvas, openCanvas, readCanvas } from './canvas-tools';
import { editFile, listFiles, readFile, searchFiles, writeFile } from './file-tools';

/** The built-in tools. Their order is part of every request, so it stays fixed. */
export const TOOLS: Tool[] = [
  openCanvas,
  editCanvas,
  readCanvas,
  writeFile,
  editFile,
  readFile,
  listFiles,
  searchFiles,
  runCode,
  generateImage,
  ...TASK_TOOLS,
  ...CHILD_TOOLS,
  searchHistory,
];
