import * as Primitive from 'radix-ui/tooltip';
import type { ComponentProps, ReactElement } from 'react';
import { cn } from '../common/utils';

export const TooltipProvider = Primitive.Provider;
export const TooltipTrigger = Primitive.Trigger;

/** It brings its own provider, which models often leave out. */
export function Tooltip(props: ComponentProps<typeof Primitive.Root>): ReactElement {
  return (
    <Primitive.Provider delayDuration={200}>
      <Primitive.Root {...props} />
    </Primitive.Provider>
  );
}

export function TooltipContent({
  className,
  ...props
}: ComponentProps<typeof Primitive.Content>): ReactElement {
  return (
    <Primitive.Portal>
      <Primitive.Content
        sideOffset={4}
        collisionPadding={8}
        className={cn(
          'z-50 animate-in rounded-md bg-primary px-3 py-1.5 text-xs text-primary-foreground fade-in-0',
          className,
        )}
        {...props}
      />
    </Primitive.Portal>
  );
}
