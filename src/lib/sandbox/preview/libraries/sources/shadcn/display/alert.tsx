import { cva, type VariantProps } from 'class-variance-authority';
import type { ComponentProps, ReactElement } from 'react';
import { SMALL_ICONS, styled } from '../common/styled';
import { cn } from '../common/utils';

const alertVariants = cva(
  'relative w-full rounded-lg border p-4 text-sm [&>svg]:absolute [&>svg]:top-4 [&>svg]:left-4 [&>svg~*]:pl-7',
  {
    variants: {
      variant: {
        default: 'bg-background text-foreground',
        destructive: 'border-destructive/50 text-destructive',
      },
    },
    defaultVariants: { variant: 'default' },
  },
);

export function Alert({
  className,
  variant,
  ...props
}: ComponentProps<'div'> & VariantProps<typeof alertVariants>): ReactElement {
  return <div role="alert" className={cn(SMALL_ICONS, alertVariants({ variant }), className)} {...props} />;
}

export const AlertTitle = styled('h5', 'mb-1 leading-4 font-medium tracking-tight');
export const AlertDescription = styled('div', 'text-sm');

// Models often import these from here.
export * from '../overlays/alert-dialog';
