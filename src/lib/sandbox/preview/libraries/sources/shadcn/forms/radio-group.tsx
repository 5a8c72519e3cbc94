import * as Primitive from 'radix-ui/radio-group';
import { DISABLED, FOCUS_RING, styled } from '../common/styled';

export const RadioGroup = styled(Primitive.Root, 'grid gap-2');
export const RadioGroupItem = styled(
  Primitive.Item,
  `peer inline-flex h-4 w-4 shrink-0 items-center justify-center rounded-full border border-primary text-primary ${FOCUS_RING} ${DISABLED}`,
  { children: <Primitive.Indicator className="size-2 rounded-full bg-current" /> },
);
