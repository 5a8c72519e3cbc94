// Makes sure that the programs are there which judge documents in `npm run test:documents`.
import { requirePrograms } from './debian-packages.js';

requirePrograms({
  soffice: 'libreoffice-writer libreoffice-calc libreoffice-impress libreoffice-math',
  pdftotext: 'poppler-utils poppler-data',
});
