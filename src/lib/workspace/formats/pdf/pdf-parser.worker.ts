// Loaded in a worker, PDF.js's parser starts to answer the page's messages by itself.
import 'pdfjs-dist/legacy/build/pdf.worker.mjs';
