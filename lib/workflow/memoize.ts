/** Computes the answer for each key once, when it is first asked for. */
export function memoize<Result extends NonNullable<unknown>>(
  compute: (key: string) => Result,
): (key: string) => Result {
  const results = new Map<string, Result>()
  return (key) => {
    const result = results.get(key) ?? compute(key)
    results.set(key, result)
    return result
  }
}
