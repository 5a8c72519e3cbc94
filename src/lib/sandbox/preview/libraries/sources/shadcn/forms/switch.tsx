import * as Primitive from 'radix-ui/switch';
import { DISABLED, FOCUS_RING, styled } from '../common/styled';

export const Switch = styled(
  Primitive.Root,
  `peer inline-flex h-6 w-11 shrink-0 items-center rounded-full border-2 border-transparent transition-colors data-[state=checked]:bg-primary data-[state=unchecked]:bg-input ${FOCUS_RING} ${DISABLED}`,
  {
    children: (
      <Primitive.Thumb className="block size-5 rounded-full bg-background shadow transition-transform data-[state=checked]:translate-x-5" />
    ),
  },
);
