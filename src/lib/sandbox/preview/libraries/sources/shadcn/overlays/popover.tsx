import * as Primitive from 'radix-ui/popover';
import type { ComponentProps, ReactElement } from 'react';
import { FLOATING } from '../common/styled';
import { cn } from '../common/utils';

export const Popover = Primitive.Root;
export const PopoverTrigger = Primitive.Trigger;
export const PopoverAnchor = Primitive.Anchor;

export function PopoverContent({
  className,
  ...props
}: ComponentProps<typeof Primitive.Content>): ReactElement {
  return (
    <Primitive.Portal>
      <Primitive.Content
        sideOffset={4}
        collisionPadding={8}
        className={cn(FLOATING, 'w-72 p-4', className)}
        {...props}
      />
    </Primitive.Portal>
  );
}
