import { CHILD_TOOLS } from '../children/tools';
import { TASK_TOOLS } from '../tasks/tools';
import { editCanvas, openCanvas, readCanvas } from './canvas';
import { editFile, listFiles, readFile, searchFiles, writeFile } from './files';
import { searchHistory } from './history';
import { generateImage } from './image';
import { runCode } from './run-code';
import type { Tool } from './tool';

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
