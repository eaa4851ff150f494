/** A script, or an expression of a template written as a statement. */
export interface Piece {
  line: number;
  offset: number;
  code: string;
}

/** One script that has each piece on the line where the component has it. */
export function joinPieces(pieces: readonly Piece[]): string {
  let [code, line] = ['', 1];
  for (const piece of pieces.toSorted((a, b) => a.offset - b.offset)) {
    code += `${'\n'.repeat(Math.max(piece.line - line, 0))};${piece.code}`;
    line = Math.max(piece.line, line) + piece.code.split('\n').length - 1;
  }
  return code;
}

/** Declares a component's type parameters, so that they are searched too. */
export function withTypeParameters(list: string): string {
  return `<${list.replace(/\s+/g, ' ').replace(/, ?$/, '')},>() => {}`;
}
