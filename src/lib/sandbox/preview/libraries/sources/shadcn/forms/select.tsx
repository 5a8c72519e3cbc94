import * as Primitive from 'radix-ui/select';
import type { ComponentProps, ReactElement } from 'react';
import { Glyph } from '../common/glyph';
import { FIELD, FLOATING, OPTION, styled } from '../common/styled';
import { cn } from '../common/utils';

export const Select = Primitive.Root;
export const SelectGroup = Primitive.Group;
export const SelectValue = Primitive.Value;
export const SelectLabel = styled(Primitive.Label, 'px-2 py-1.5 text-xs font-medium text-muted-foreground');
export const SelectSeparator = styled(Primitive.Separator, '-mx-1 my-1 h-px bg-border');
export const SelectScrollUpButton = styled(Primitive.ScrollUpButton, 'flex justify-center py-1', {
  children: <Glyph name="up" />,
});
export const SelectScrollDownButton = styled(Primitive.ScrollDownButton, 'flex justify-center py-1', {
  children: <Glyph name="down" />,
});

export function SelectTrigger({
  className,
  size,
  children,
  ...props
}: ComponentProps<typeof Primitive.Trigger> & { size?: 'sm' | 'default' }): ReactElement {
  const classes =
    'flex items-center justify-between gap-2 text-left data-placeholder:text-muted-foreground [&>span]:truncate';
  return (
    <Primitive.Trigger className={cn(FIELD, classes, size === 'sm' ? 'h-9' : 'h-10', className)} {...props}>
      {children}
      <Glyph name="down" className="opacity-50" />
    </Primitive.Trigger>
  );
}

export function SelectContent({
  className,
  children,
  ...props
}: ComponentProps<typeof Primitive.Content>): ReactElement {
  const size =
    'max-h-[min(24rem,var(--radix-select-content-available-height))] min-w-(--radix-select-trigger-width)';
  return (
    <Primitive.Portal>
      <Primitive.Content
        position="popper"
        sideOffset={4}
        className={cn(FLOATING, 'overflow-hidden', size, className)}
        {...props}
      >
        <SelectScrollUpButton />
        <Primitive.Viewport className="p-1">{children}</Primitive.Viewport>
        <SelectScrollDownButton />
      </Primitive.Content>
    </Primitive.Portal>
  );
}

export function SelectItem({
  className,
  children,
  ...props
}: ComponentProps<typeof Primitive.Item>): ReactElement {
  return (
    <Primitive.Item className={cn(OPTION, 'pr-8', className)} {...props}>
      <Primitive.ItemText>{children}</Primitive.ItemText>
      <Primitive.ItemIndicator className="absolute right-2">
        <Glyph name="check" />
      </Primitive.ItemIndicator>
    </Primitive.Item>
  );
}
