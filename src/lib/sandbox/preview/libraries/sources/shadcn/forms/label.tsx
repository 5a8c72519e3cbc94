import * as Primitive from 'radix-ui/label';
import { styled } from '../common/styled';

export const Label = styled(
  Primitive.Root,
  'text-sm leading-none font-medium peer-disabled:cursor-not-allowed peer-disabled:opacity-70',
);
