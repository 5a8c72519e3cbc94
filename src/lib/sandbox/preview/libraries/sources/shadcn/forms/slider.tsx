import * as Primitive from 'radix-ui/slider';
import type { ComponentProps, ReactElement } from 'react';
import { FOCUS_RING } from '../common/styled';
import { cn } from '../common/utils';

export function Slider({
  className,
  'aria-label': label,
  ...props
}: ComponentProps<typeof Primitive.Root>): ReactElement {
  const classes =
    'relative flex w-full touch-none items-center py-1.5 select-none data-disabled:opacity-50 data-[orientation=vertical]:h-full data-[orientation=vertical]:min-h-40 data-[orientation=vertical]:w-auto data-[orientation=vertical]:flex-col';
  return (
    <Primitive.Root className={cn(classes, className)} {...props}>
      <Primitive.Track className="relative grow overflow-hidden rounded-full bg-primary/15 data-[orientation=horizontal]:h-1.5 data-[orientation=vertical]:w-1.5">
        <Primitive.Range className="absolute bg-primary data-[orientation=horizontal]:h-full data-[orientation=vertical]:w-full" />
      </Primitive.Track>
      {(props.value ?? props.defaultValue ?? [0]).map((_, index) => (
        <Primitive.Thumb
          key={index}
          aria-label={label}
          className={cn(
            'block size-4.5 rounded-full border-2 border-primary bg-background shadow-sm',
            FOCUS_RING,
          )}
        />
      ))}
    </Primitive.Root>
  );
}
