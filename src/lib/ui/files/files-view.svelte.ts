/** What the Files drawer shows. Anything that names a file may open it there. */
class FilesView {
  open = $state(false);
  /** Without one, the drawer shows the tree. */
  fileId: string | undefined = $state();

  show(fileId?: string): void {
    this.fileId = fileId;
    this.open = true;
  }
}

export const filesView = new FilesView();
