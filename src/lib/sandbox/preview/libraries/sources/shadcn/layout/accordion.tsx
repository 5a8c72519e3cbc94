import * as Primitive from 'radix-ui/accordion';
import type { ComponentProps, ReactElement } from 'react';
import { Glyph } from '../common/glyph';
import { FOCUS_RING, styled } from '../common/styled';
import { cn } from '../common/utils';

export const Accordion = Primitive.Root;
export const AccordionItem = styled(Primitive.Item, 'border-b');

export function AccordionTrigger({
  className,
  children,
  ...props
}: ComponentProps<typeof Primitive.Trigger>): ReactElement {
  const classes =
    'flex flex-1 items-center justify-between gap-4 rounded py-4 text-left text-sm font-medium hover:underline [&[data-state=open]>svg:last-child]:rotate-180';
  return (
    <Primitive.Header className="flex">
      <Primitive.Trigger className={cn(classes, FOCUS_RING, className)} {...props}>
        {children}
        <Glyph name="down" className="text-muted-foreground transition-transform" />
      </Primitive.Trigger>
    </Primitive.Header>
  );
}

export function AccordionContent({
  className,
  children,
  ...props
}: ComponentProps<typeof Primitive.Content>): ReactElement {
  return (
    <Primitive.Content
      className="overflow-hidden text-sm data-[state=closed]:animate-accordion-up data-[state=open]:animate-accordion-down"
      {...props}
    >
      <div className={cn('pb-4', className)}>{children}</div>
    </Primitive.Content>
  );
}
