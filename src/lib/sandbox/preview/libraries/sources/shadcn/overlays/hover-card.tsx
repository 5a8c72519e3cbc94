import * as Primitive from 'radix-ui/hover-card';
import type { ComponentProps, ReactElement } from 'react';
import { FLOATING } from '../common/styled';
import { cn } from '../common/utils';

export const HoverCard = Primitive.Root;
export const HoverCardTrigger = Primitive.Trigger;

export function HoverCardContent({
  className,
  ...props
}: ComponentProps<typeof Primitive.Content>): ReactElement {
  return (
    <Primitive.Portal>
      <Primitive.Content
        sideOffset={4}
        collisionPadding={8}
        className={cn(FLOATING, 'w-64 p-4', className)}
        {...props}
      />
    </Primitive.Portal>
  );
}
