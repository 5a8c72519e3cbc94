// PDF.js's viewer finds the rest of the library in a global variable, so the library has to be loaded first.
export { AnnotationEditorType, AnnotationMode, TouchManager } from 'pdfjs-dist/legacy/build/pdf.mjs';
export {
  EventBus,
  FindState,
  PDFFindController,
  PDFLinkService,
  PDFViewer,
} from 'pdfjs-dist/legacy/web/pdf_viewer.mjs';
