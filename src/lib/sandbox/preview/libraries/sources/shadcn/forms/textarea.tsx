import { FIELD, styled } from '../common/styled';

export const Textarea = styled('textarea', `flex min-h-20 ${FIELD}`);
