/** The options before the first plain word, and that word with all that follows. */
export function splitOptions(args: readonly string[], valued: RegExp): { options: string[]; rest: string[] } {
  let index = 0;
  for (let arg = args[0]; arg?.startsWith('-'); arg = args[index]) {
    if (arg === '--') return { options: args.slice(0, index), rest: args.slice(index + 1) };
    index += valued.test(arg) ? 2 : 1;
  }
  return { options: args.slice(0, index), rest: args.slice(index) };
}

/** The words that are neither an option nor an option's value. */
export function plainWords(args: readonly string[], valued: RegExp): string[] {
  return args.filter((arg, index) => !arg.startsWith('-') && !valued.test(args[index - 1] ?? ''));
}

/** Each value of an option, given as `--name value` or `--name=value`. */
export function valuesOf(args: readonly string[], ...names: string[]): string[] {
  return args.flatMap((arg, index) => {
    if (names.includes(arg)) return args.slice(index + 1, index + 2);
    return names.some((name) => arg.startsWith(`${name}=`)) ? [arg.slice(arg.indexOf('=') + 1)] : [];
  });
}

export function hasOption(args: readonly string[], ...names: string[]): boolean {
  return args.some((arg) => names.some((name) => arg === name || arg.startsWith(`${name}=`)));
}

/** The arguments before `--`, and those after it. */
export function splitAtDashes(args: readonly string[]): [string[], string[]] {
  const index = args.indexOf('--');
  return index < 0 ? [[...args], []] : [args.slice(0, index), args.slice(index + 1)];
}

/** Drops options: those that `valued` matches with their value, and those that `switches` matches. */
export function withoutOptions(args: readonly string[], valued: RegExp, switches?: RegExp): string[] {
  return args.filter(
    (arg, index) =>
      !valued.test(arg.replace(/=.*/s, '')) && !valued.test(args[index - 1] ?? '') && !switches?.test(arg),
  );
}

/** The first argument that matches, in backticks, for a message. */
export function flagAmong(args: readonly string[], pattern: RegExp): string | undefined {
  const flag = args.find((arg) => pattern.test(arg));
  return flag && `\`${flag}\``;
}
