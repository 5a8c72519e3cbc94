export type Chooser = Partial<Pick<HTMLInputElement, 'accept' | 'multiple' | 'webkitdirectory'>>;

/** Opens the browser's file chooser. Empty when the user cancels. */
export function chooseFiles(options: Chooser = {}): Promise<File[]> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true }, options);
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

export function holdsFiles(event: DragEvent): boolean {
  return event.dataTransfer?.types.includes('Files') ?? false;
}

/** Returns the dropped files, and stops the browser and outer drop targets from handling them too. */
export function droppedFiles(event: DragEvent): File[] {
  if (!holdsFiles(event) || event.defaultPrevented) return [];
  event.preventDefault();
  return [...(event.dataTransfer?.files ?? [])];
}

/** Returns the pasted files. Office programs add a picture of copied text, which is ignored in favour of the text. */
export function pastedFiles(event: ClipboardEvent): File[] {
  const { files, types = [] } = event.clipboardData ?? {};
  if (!files?.length || (types.includes('text/plain') && types.includes('text/html'))) return [];
  event.preventDefault();
  return [...files];
}
