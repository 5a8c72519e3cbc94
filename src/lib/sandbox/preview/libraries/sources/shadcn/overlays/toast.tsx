/** Toasts, as both `useToast` of shadcn/ui and the `toast` of Sonner raise them. */
import * as Primitive from 'radix-ui/toast';
import { isValidElement, type ReactElement, type ReactNode } from 'react';
import { createRoot, type Root } from 'react-dom/client';
import { buttonVariants } from '../forms/button';
import { Glyph } from '../common/glyph';
import { FOCUS_RING, styled } from '../common/styled';
import { cn } from '../common/utils';

type Id = number | string | Raised;

interface Options {
  /** A toast takes the place of the one with the same id. */
  id?: Id;
  title?: ReactNode;
  description?: ReactNode;
  variant?: 'default' | 'destructive';
  duration?: number;
  action?: ReactElement | { label: string; onClick(): void };
}

interface Raised {
  id: number | string;
  dismiss(): void;
}

type Outcome = ReactNode | ((result: unknown) => ReactNode);

const toasts = new Map<Raised['id'], Options>();
let count = 0;
let root: Root | undefined;

export const ToastAction = styled(Primitive.Action, buttonVariants({ variant: 'secondary', size: 'xs' }), {
  altText: 'Action',
});

/** Toasts have a root of their own, since models often leave this out. */
export function Toaster(): null {
  return null;
}

function raise(message: ReactNode | Options, more?: Options): Raised {
  const isOptions = typeof message === 'object' && !isValidElement(message);
  const options = { ...(isOptions ? (message as Options) : { title: message }), ...more };
  const id = keyOf(options.id ?? ++count);
  toasts.set(id, options);
  draw();
  return { id, dismiss: () => dismiss(id) };
}

/** Without an id, it dismisses all. */
function dismiss(id?: Id): void {
  if (id === undefined) toasts.clear();
  else toasts.delete(keyOf(id));
  draw();
}

/** Sonner returns a bare id, so code for it passes back whatever it got. */
function keyOf(id: Id): Raised['id'] {
  return typeof id === 'object' ? id.id : id;
}

function follow(
  work: Promise<unknown> | (() => Promise<unknown>),
  texts: { loading?: ReactNode; success?: Outcome; error?: Outcome },
): Raised {
  const id = toast.loading(texts.loading ?? '');
  const end = (outcome: Outcome, variant: Options['variant']) => (result: unknown) =>
    outcome ? raise(typeof outcome === 'function' ? outcome(result) : outcome, { id, variant }) : dismiss(id);
  void (typeof work === 'function' ? work() : work).then(
    end(texts.success, 'default'),
    end(texts.error, 'destructive'),
  );
  return id;
}

export const toast = Object.assign(raise, {
  dismiss,
  promise: follow,
  success: raise,
  info: raise,
  warning: raise,
  message: raise,
  loading: (title: ReactNode, options?: Options): Raised => raise(title, { duration: Infinity, ...options }),
  error: (title: ReactNode, options?: Options): Raised =>
    raise(title, { variant: 'destructive', ...options }),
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
