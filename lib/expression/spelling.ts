// How names and paths are written in an expression or a script.

export function isPlainName(name: string): boolean {
  return /^[\p{L}_$][\p{L}\p{N}_$]*$/u.test(name)
}

export function member(owner: string, key: string | number): string {
  return typeof key === 'string' && isPlainName(key) ? `${owner}.${key}` : `${owner}[${JSON.stringify(key)}]`
}

/** `['steps', 'look-up', 'body']` gives `steps["look-up"].body`. */
export function writePath([root, ...keys]: readonly (string | number)[]): string {
  return keys.reduce<string>(member, String(root))
}

/** A key of an object literal. */
export function writeKey(name: string): string {
  return isPlainName(name) ? name : JSON.stringify(name)
}
