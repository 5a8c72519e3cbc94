import * as Primitive from 'radix-ui/progress';
import type { ComponentProps, ReactElement } from 'react';
import { cn } from '../common/utils';

export function Progress({
  className,
  value,
  max = 100,
  ...props
}: ComponentProps<typeof Primitive.Root>): ReactElement {
  const done = Math.min(Math.max(value || 0, 0), max);
  return (
    <Primitive.Root
      className={cn('relative h-2 w-full overflow-hidden rounded-full bg-primary/15', className)}
      value={done}
      max={max}
      {...props}
    >
      <Primitive.Indicator
        className="h-full w-full bg-primary transition-transform"
        style={{ transform: `translateX(${(done / max) * 100 - 100}%)` }}
      />
    </Primitive.Root>
  );
}
