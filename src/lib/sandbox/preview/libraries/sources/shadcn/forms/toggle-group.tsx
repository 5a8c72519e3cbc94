import type { VariantProps } from 'class-variance-authority';
import * as Primitive from 'radix-ui/toggle-group';
import { createContext, useContext, type ComponentProps, type ReactElement } from 'react';
import { cn } from '../common/utils';
import { toggleVariants } from './toggle';

type Look = VariantProps<typeof toggleVariants>;

const GroupLook = createContext<Look>({});

export function ToggleGroup({
  className,
  variant,
  size,
  ...props
}: ComponentProps<typeof Primitive.Root> & Look): ReactElement {
  return (
    <GroupLook value={{ variant, size }}>
      <Primitive.Root className={cn('flex items-center justify-center gap-1', className)} {...props} />
    </GroupLook>
  );
}

export function ToggleGroupItem({
  className,
  variant,
  size,
  ...props
}: ComponentProps<typeof Primitive.Item> & Look): ReactElement {
  const group = useContext(GroupLook);
  const look = toggleVariants({ variant: group.variant ?? variant, size: group.size ?? size });
  return <Primitive.Item className={cn(look, className)} {...props} />;
}
