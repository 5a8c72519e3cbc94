import * as Primitive from 'radix-ui/separator';
import type { ComponentProps, ReactElement } from 'react';
import { cn } from '../common/utils';

export function Separator({ className, ...props }: ComponentProps<typeof Primitive.Root>): ReactElement {
  const size = props.orientation === 'vertical' ? 'h-full w-px' : 'h-px w-full';
  return <Primitive.Root decorative className={cn('shrink-0 bg-border', size, className)} {...props} />;
}
