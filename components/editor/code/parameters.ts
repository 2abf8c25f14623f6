/** A list of plain names, such as `execute({ input, vars })`, up to the last of them. */
const PLAIN_PARAMETERS = /\bfunction\s+execute\s*\(\s*\{(\s*\w+(?:\s*,\s*\w+)*)(?=\s*(?:,\s*)?\})/

/** A script can read only what `execute` takes. Gives what to add, and where, so that it can read `reference`. */
export function missingParameter(code: string, reference: string): { offset: number; text: string } | undefined {
  const [root] = reference.split(/[.[]/)
  const found = PLAIN_PARAMETERS.exec(code)
  if (!found || found[1]?.split(',').some((name) => name.trim() === root)) return undefined
  return { offset: found.index + found[0].length, text: `, ${root}` }
}

/** A parameter of `execute` that has no type, up to its end. */
const UNTYPED_PARAMETER = /\bexecute\s*(?:=\s*(?:async\s*)?)?\(\s*(?:\{[^()]*\}|\w+)(?=\s*\))/

/** Where `: Data` belongs, in a script that does not say what `execute` takes. */
export function missingType(code: string): number | undefined {
  const found = UNTYPED_PARAMETER.exec(code)
  return found && !/\}\s*:/.test(found[0]) ? found.index + found[0].length : undefined
}
