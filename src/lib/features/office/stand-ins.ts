/** The styles by which word-xml.ts tells the frame that a VML shape stands for a group of shapes, or for WordArt. */
export const STAND_INS = { group: '--group', wordArt: '--word-art' };
