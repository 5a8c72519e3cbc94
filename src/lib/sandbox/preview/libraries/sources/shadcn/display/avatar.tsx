import * as Primitive from 'radix-ui/avatar';
import { styled } from '../common/styled';

export const Avatar = styled(Primitive.Root, 'relative flex h-10 w-10 shrink-0 overflow-hidden rounded-full');
export const AvatarImage = styled(Primitive.Image, 'aspect-square h-full w-full object-cover');
export const AvatarFallback = styled(
  Primitive.Fallback,
  'flex h-full w-full items-center justify-center rounded-full bg-muted',
);
