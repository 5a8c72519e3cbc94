/** Reads pairs of a character and the name of its TeX command. */
function commands(pairs: string): Map<string, string> {
  return new Map(
    pairs
      .trim()
      .split(/\s+/)
      .map((pair) => [pair.charAt(0), `\\${pair.slice(1)}`]),
  );
}

const SIGNS = commands(`
  αalpha βbeta γgamma δdelta ϵepsilon εvarepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa λlambda μmu νnu ξxi
  πpi ρrho σsigma τtau υupsilon ϕphi φvarphi χchi ψpsi ωomega
  ΓGamma ΔDelta ∆Delta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega
  ±pm ∓mp ×times ÷div ·cdot ⋅cdot ∙cdot ∘circ ∗ast ⊕oplus ⊗otimes ∪cup ∩cap ∧wedge ∨vee ¬neg
  ≤le ≥ge ≠ne ≈approx ≡equiv ≅cong ∼sim ~sim ∝propto ≪ll ≫gg ⊥perp ∥parallel ∈in ∉notin ⊂subset ⊆subseteq ⊃supset
  →to ←leftarrow ↔leftrightarrow ⇒Rightarrow ⇐Leftarrow ⇔Leftrightarrow ↦mapsto
  ∞infty ∂partial ∇nabla ∀forall ∃exists ∅emptyset ℏhbar ℓell …ldots ⋯cdots ⋮vdots ⋱ddots
  ∑sum ∏prod ∐coprod ∫int ∬iint ∭iiint ∮oint ⋃bigcup ⋂bigcap ⋁bigvee ⋀bigwedge
  ⟨langle ⟩rangle \u2329langle \u232arangle ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil ‖Vert \\backslash
`);

export const ACCENTS = commands(`
  \u0300grave \u0301acute \u0302hat \u0303tilde \u0304bar \u0305bar \u0306breve \u0307dot \u0308ddot \u030ccheck
  \u20d6overleftarrow \u20d7vec \u20e1overleftrightarrow ⏞overbrace ⏟underbrace
`);

/** The names that TeX sets upright by a command of the same name. */
export const FUNCTION_NAME =
  /^(arc(sin|cos|tan)|(sin|cos|tan|cot)h?|sec|csc|log|ln|lg|exp|lim|min|max|sup|inf|det|dim|gcd|arg|ker)$/;

/** PowerPoint stores a variable as one of Unicode's italic letters, which TeX makes of a plain one. */
const ITALIC_LETTER = /[ℎ\u{1d434}-\u{1d467}\u{1d6e2}-\u{1d715}]/gu;

/** Removes what only guides Office's layout: the invisible operators, and the italics of letters. */
export function plainMath(text: string): string {
  return text
    .replace(/[\u200b\u2061-\u2064]/g, '')
    .replace(ITALIC_LETTER, (letter) => letter.normalize('NFKC'));
}

/** One character in TeX. A character that has no common command stays as it is. */
export function texOfSign(sign: string): string {
  if (/[{}#$%&_]/.test(sign)) return `\\${sign}`;
  if (/\s/.test(sign)) return '\\ ';
  if (sign === '^') return '\\hat{}';
  return sign === '−' ? '-' : (SIGNS.get(sign) ?? sign);
}

/** Joins pieces of TeX, with a space only where a letter would otherwise lengthen a command's name. */
export function joinTex(pieces: string[]): string {
  return pieces
    .filter(Boolean)
    .map((piece, index, all) =>
      /^\p{L}/u.test(piece) && /\\[a-z]+$/i.test(all[index - 1] ?? '') ? ` ${piece}` : piece,
    )
    .join('');
}
