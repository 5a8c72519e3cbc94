import { FIELD, styled } from '../common/styled';

export const Input = styled('input', `flex h-10 file:mr-2 file:font-medium ${FIELD}`);
