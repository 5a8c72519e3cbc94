import { cva, type VariantProps } from 'class-variance-authority';
import * as Primitive from 'radix-ui/toggle';
import type { ComponentProps, ReactElement } from 'react';
import { DISABLED, FOCUS_RING, SMALL_ICONS } from '../common/styled';
import { cn } from '../common/utils';

export const toggleVariants = cva(
  [
    'inline-flex items-center justify-center gap-2 rounded-md text-sm font-medium transition-colors hover:bg-muted data-[state=on]:bg-primary/10 data-[state=on]:text-accent-foreground',
    FOCUS_RING,
    DISABLED,
    SMALL_ICONS,
  ],
  {
    variants: {
      variant: { default: '', outline: 'border border-input' },
      size: { default: 'h-10 min-w-10 px-3', sm: 'h-9 min-w-9 px-2.5', lg: 'h-11 min-w-11 px-5' },
    },
    defaultVariants: { variant: 'default', size: 'default' },
  },
);

export function Toggle({
  className,
  variant,
  size,
  ...props
}: ComponentProps<typeof Primitive.Root> & VariantProps<typeof toggleVariants>): ReactElement {
  return <Primitive.Root className={cn(toggleVariants({ variant, size }), className)} {...props} />;
}
