import { FIELD, styled } from '../shared/styled';

export const Textarea = styled('textarea', `flex min-h-20 ${FIELD}`);
