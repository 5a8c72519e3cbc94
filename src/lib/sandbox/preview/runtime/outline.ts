const STYLE = `all: initial; position: fixed; box-sizing: border-box; pointer-events: none; border-radius: 3px;
  border: 2px solid #0f6e68; background: #5cc8bd33; box-shadow: 0 0 0 1px #fff`;

/** A box around one element of the page. It follows the element, and lies above the page's own dialogs. */
export class Outline {
  readonly #box = document.createElement('easel-outline');
  #element: Element | undefined;
  #frame = 0;

  surround(element: Element | undefined): void {
    if (element === this.#element) return;
    this.#element = element;
    cancelAnimationFrame(this.#frame);
    this.#box.remove();
    if (!element) return;
    this.#box.style.cssText = STYLE;
    this.#box.popover = 'manual';
    document.documentElement.append(this.#box);
    this.#box.showPopover();
    this.#follow(element);
  }

  #follow(element: Element): void {
    const box = element.getBoundingClientRect();
    for (const side of ['left', 'top', 'width', 'height'] as const) this.#box.style[side] = `${box[side]}px`;
    this.#frame = requestAnimationFrame(() => this.#follow(element));
  }
}
