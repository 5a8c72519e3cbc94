import { styled } from '../common/styled';

export const Skeleton = styled('div', 'animate-pulse rounded-md bg-muted');
