import { styled } from '../shared/styled';

export const Skeleton = styled('div', 'animate-pulse rounded-md bg-muted');
