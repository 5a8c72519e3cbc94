/** Ties the label, the control and the messages of a field to React Hook Form, and to each other. */
import { Slot } from 'radix-ui/slot';
import {
  createContext,
  useContext,
  useId,
  type ComponentProps,
  type ReactElement,
  type ReactNode,
} from 'react';
import { Controller, type ControllerProps, type FieldError } from 'react-hook-form';
import { styled } from '../common/styled';
import { cn } from '../common/utils';
import { Label } from './label';

export { FormProvider as Form } from 'react-hook-form';

const ItemId = createContext('');
const Fault = createContext<FieldError | undefined>(undefined);

const Item = styled('div', 'grid content-start gap-2');
const Note = styled('p', 'text-sm text-muted-foreground');

export function FormField({ render, ...props }: ControllerProps): ReactElement {
  return (
    <Controller
      {...props}
      render={(state) => <Fault value={state.fieldState.error}>{render(state)}</Fault>}
    />
  );
}

export function FormItem(props: ComponentProps<'div'>): ReactElement {
  return (
    <ItemId value={useId()}>
      <Item {...props} />
    </ItemId>
  );
}

export function FormLabel({ className, ...props }: ComponentProps<typeof Label>): ReactElement {
  const classes = cn(useContext(Fault) && 'text-destructive', className);
  return <Label htmlFor={useContext(ItemId)} className={classes} {...props} />;
}

export function FormControl(props: ComponentProps<typeof Slot>): ReactElement {
  const id = useContext(ItemId);
  return (
    <Slot
      id={id}
      aria-invalid={!!useContext(Fault)}
      aria-describedby={`${id}-hint ${id}-message`}
      {...props}
    />
  );
}

export function FormDescription(props: ComponentProps<'p'>): ReactElement {
  return <Note id={`${useContext(ItemId)}-hint`} {...props} />;
}

export function FormMessage({ className, children, ...props }: ComponentProps<'p'>): ReactNode {
  const id = `${useContext(ItemId)}-message`;
  const text = useContext(Fault)?.message ?? children;
  return (
    text && (
      <Note id={id} className={cn('text-destructive', className)} {...props}>
        {text}
      </Note>
    )
  );
}
