import { WidgetType, type EditorView } from '@codemirror/view';
import { mount, unmount, untrack, type Component } from 'svelte';

export interface WidgetOptions {
  /** The class of the element that holds the component. */
  class: string;
  /** In pixels, until the widget has been drawn. Styles can read the latest height as `--expected-height`. */
  height?: number;
}

interface Mounted {
  widget: WidgetType;
  update(props: object): void;
  destroy(): void;
}

const mounted = new WeakMap<HTMLElement, Mounted>();

/**
 * Shows a Svelte component in the editor. It gets the prop `editor` besides its own. Two widgets are equal if their
 * props are identical, and a changed widget keeps its mounted component.
 */
export class ComponentWidget<Props extends object> extends WidgetType {
  #measured: number | undefined;

  constructor(
    readonly component: Component<Props & { editor: EditorView }>,
    readonly props: Props,
    readonly options: WidgetOptions,
  ) {
    super();
  }

  #isLike(other: WidgetType): other is this {
    return (
      other instanceof ComponentWidget &&
      other.component === this.component &&
      other.options.class === this.options.class
    );
  }

  override eq(other: WidgetType): boolean {
    const names = Object.keys(this.props) as (keyof Props)[];
    return this.#isLike(other) && names.every((name) => other.props[name] === this.props[name]);
  }

  override get estimatedHeight(): number {
    return this.#measured ?? this.options.height ?? -1;
  }

  #setExpectedHeight({ style }: HTMLElement): void {
    style.setProperty('--expected-height', `${this.estimatedHeight}px`);
  }

  toDOM(editor: EditorView): HTMLElement {
    const target = document.createElement('span');
    target.className = this.options.class;
    this.#setExpectedHeight(target);
    let current = $state.raw(this.props);
    const props = { editor } as Props & { editor: EditorView };
    for (const name of Object.keys(this.props))
      Object.defineProperty(props, name, { enumerable: true, get: () => current[name as keyof Props] });
    const instance = untrack(() => mount(this.component, { target, props }));
    // Pictures and formulas get their size after they are drawn, which the editor would not notice.
    const sizes = new ResizeObserver(() => {
      const widget = mounted.get(target)?.widget;
      if (widget instanceof ComponentWidget && target.offsetHeight) widget.#measured = target.offsetHeight;
      editor.requestMeasure();
    });
    sizes.observe(target);
    // That is a frame too late to keep the page still, so the usual causes ask for it sooner.
    const contents = new MutationObserver(() => editor.requestMeasure());
    contents.observe(target, { childList: true, subtree: true });
    target.addEventListener('load', () => editor.requestMeasure(), true);
    mounted.set(target, {
      widget: this,
      update: (next) => (current = next as Props),
      destroy() {
        sizes.disconnect();
        contents.disconnect();
        void unmount(instance);
      },
    });
    return target;
  }

  override updateDOM(target: HTMLElement): boolean {
    const shown = mounted.get(target);
    if (!shown || !this.#isLike(shown.widget)) return false;
    shown.widget = this;
    this.#setExpectedHeight(target);
    shown.update(this.props);
    return true;
  }

  override ignoreEvent(): boolean {
    return false;
  }

  override destroy(target: HTMLElement): void {
    mounted.get(target)?.destroy();
  }
}
