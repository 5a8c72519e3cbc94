/** Toasts, as both `useToast` of shadcn/ui and the `toast` of Sonner raise them. */
import * as Primitive from 'radix-ui/toast';
import { isValidElement, type ReactElement, type ReactNode } from 'react';
import { createRoot, type Root } from 'react-dom/client';
import { buttonVariants } from '../forms/button';
import { Glyph } from '../shared/glyph';
import { FOCUS_RING, styled } from '../shared/styled';
import { cn } from '../shared/utils';

interface Options {
  title?: ReactNode;
  description?: ReactNode;
  variant?: 'default' | 'destructive';
  duration?: number;
  action?: ReactElement | { label: string; onClick(): void };
}

interface Raised {
  id: number;
  dismiss(): void;
}

const toasts = new Map<number, Options>();
let count = 0;
let root: Root | undefined;

export const ToastAction = styled(Primitive.Action, buttonVariants({ variant: 'secondary', size: 'xs' }), {
  altText: 'Action',
});

/** Toasts have a root of their own, since models often leave this out. */
export function Toaster(): null {
  return null;
}

function raise(message: string | Options, options?: Options): Raised {
  const id = ++count;
  toasts.set(id, typeof message === 'string' ? { title: message, ...options } : message);
  draw();
  return { id, dismiss: () => dismiss(id) };
}

/** Without an id, it dismisses all. */
function dismiss(id?: number): void {
  if (id === undefined) toasts.clear();
  else toasts.delete(id);
  draw();
}

export const toast = Object.assign(raise, {
  dismiss,
  success: raise,
  info: raise,
  warning: raise,
  message: raise,
  error: (title: string, options?: Options) => raise(title, { variant: 'destructive', ...options }),
});

export function useToast(): { toast: typeof toast; dismiss: typeof dismiss } {
  return { toast, dismiss };
}

function draw(): void {
  root ??= createRoot(document.body.appendChild(document.createElement('div')));
  root.render(
    <Primitive.Provider>
      {[...toasts].map(([id, options]) => (
        <Card key={id} {...options} onClose={() => dismiss(id)} />
      ))}
      <Primitive.Viewport className="fixed right-0 bottom-0 z-100 flex w-full max-w-sm flex-col gap-2 p-4 outline-none empty:hidden" />
    </Primitive.Provider>,
  );
}

function Card({
  title,
  description,
  variant,
  duration,
  action,
  onClose,
}: Options & { onClose(): void }): ReactElement {
  const colours =
    variant === 'destructive'
      ? 'border-destructive bg-destructive text-destructive-foreground'
      : 'bg-popover text-popover-foreground';
  return (
    <Primitive.Root
      duration={duration}
      onOpenChange={onClose}
      className={cn(
        'pointer-events-auto flex animate-in items-center gap-3 rounded-lg border p-4 text-sm shadow-lg slide-in-from-bottom-4',
        colours,
      )}
    >
      <div className="grid grow gap-1">
        {title && <Primitive.Title className="font-semibold">{title}</Primitive.Title>}
        {description && <Primitive.Description className="opacity-90">{description}</Primitive.Description>}
      </div>
      {!action || isValidElement(action) ? (
        action
      ) : (
        <ToastAction altText={action.label} onClick={action.onClick}>
          {action.label}
        </ToastAction>
      )}
      <Primitive.Close
        aria-label="Close"
        className={cn('rounded p-1 opacity-70 hover:opacity-100', FOCUS_RING)}
      >
        <Glyph name="close" />
      </Primitive.Close>
    </Primitive.Root>
  );
}
