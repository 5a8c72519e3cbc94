import { gunzip, gzip, zcat } from './gzip';
import { tar } from './tar';
import { unzip } from './unzip';
import { zip } from './zip';

export const ARCHIVE_TOOLS = { gunzip, gzip, tar, unzip, zcat, zip };
