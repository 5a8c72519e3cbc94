import type { AgentFeature } from '../feature';
import { configNotice } from '../prompt/config-notice';
import { dateNotice } from '../prompt/date';
import { fileNotice } from '../prompt/file-notice';
import { editCanvas, openCanvas, readCanvas } from '../tools/canvas-tools';
import { editFile, writeFile } from '../tools/file-tools';
import { listFiles } from '../tools/list-files';
import { deleteFile, moveFile } from '../tools/organise-files';
import { readFile } from '../tools/read-file';
import { searchFiles } from '../tools/search-files';
import { CORE_REQUESTS } from './core-requests';

/** The core's own tools, notices and requests. They have a place in the list of features, which fixes their order. */
export default {
  tools: [
    openCanvas,
    editCanvas,
    readCanvas,
    writeFile,
    editFile,
    readFile,
    listFiles,
    searchFiles,
    moveFile,
    deleteFile,
  ],
  notices: [configNotice, dateNotice, fileNotice],
  requests: CORE_REQUESTS,
} satisfies AgentFeature;
