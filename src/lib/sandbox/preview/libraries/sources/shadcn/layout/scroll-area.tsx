import * as Primitive from 'radix-ui/scroll-area';
import type { ComponentProps, ReactElement } from 'react';
import { styled } from '../common/styled';
import { cn } from '../common/utils';

export const ScrollBar = styled(
  Primitive.Scrollbar,
  'flex touch-none p-0.5 select-none data-[orientation=horizontal]:h-2.5 data-[orientation=horizontal]:flex-col data-[orientation=vertical]:w-2.5',
  { children: <Primitive.Thumb className="relative flex-1 rounded-full bg-input" /> },
);

export function ScrollArea({
  className,
  children,
  ...props
}: ComponentProps<typeof Primitive.Root>): ReactElement {
  return (
    <Primitive.Root type="auto" className={cn('relative overflow-hidden', className)} {...props}>
      <Primitive.Viewport className="h-full max-h-[inherit] w-full rounded-[inherit]">
        {children}
      </Primitive.Viewport>
      <ScrollBar />
      <Primitive.Corner />
    </Primitive.Root>
  );
}
