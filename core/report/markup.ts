/** Text that is already HTML or XML. */
export class Markup {
  constructor(readonly text: string) {}
}

type Piece = Markup | string | number | false | undefined | Piece[];

/** XML has no way to write most control characters, half a surrogate pair or a non-character, so they are replaced. */
function escaped(text: string): string {
  return text
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[^\P{Cc}\n\t]|\p{Cs}|[\ufffe\uffff]/gu, '\ufffd');
}

function textOf(piece: Piece): string {
  if (piece instanceof Markup) return piece.text;
  if (Array.isArray(piece)) return piece.map(textOf).join('');
  return piece === false || piece === undefined ? '' : escaped(String(piece));
}

/** A template in which every value stays text, unless it came from another such template. */
export function markup(literals: TemplateStringsArray, ...pieces: Piece[]): Markup {
  return new Markup(literals.map((literal, i) => literal + textOf(pieces[i])).join(''));
}

/** Names that a message quotes in backticks are set as code. */
export function prose(text: string): Markup {
  return markup`${text.split(/`([^`]*)`/).map((part, i) => (i % 2 === 1 ? markup`<code>${part}</code>` : part))}`;
}
