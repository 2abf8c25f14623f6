const HERE = 'http://here.invalid'

/** `next` comes from a link that anybody can write. Whatever is not a path of this site becomes the home page. */
export function toLocalPath(next: unknown): string {
  if (typeof next !== 'string' || !next.startsWith('/') || !URL.canParse(next, HERE)) return '/'
  const { origin, pathname, search } = new URL(next, HERE)
  // "/.//host" stays on this site here, but its path alone would name another.
  return origin === HERE && !pathname.startsWith('//') ? pathname + search : '/'
}
