// Reads a Link header as RFC 8288 says (section 3, and appendix B).

const TARGET = /[\s,]*<([^>]*)>/y
const PARAMETER = /\s*;\s*([^\s=;,]*)\s*(?:=\s*(?:"((?:[^"\\]|\\.)*)"|([^;,]*)))?/y

/** The target of the first `next` link. Null if there is none, and undefined if the header cannot be read. */
export function nextLinkIn(header: string): string | null | undefined {
  let position = 0
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = position
    const match = pattern.exec(header)
    if (match) position = pattern.lastIndex
    return match
  }

  for (let link = take(TARGET); link; link = take(TARGET)) {
    const parameters = new Map<string, string>()
    for (let parameter = take(PARAMETER); parameter; parameter = take(PARAMETER)) {
      const [, name = '', quoted, token = ''] = parameter
      if (!parameters.has(name.toLowerCase())) parameters.set(name.toLowerCase(), quoted ?? token)
    }
    const isNext = parameters.get('rel')?.toLowerCase().split(/\s+/).includes('next')
    // With an anchor, it is a link from something else. Header values arrive as Latin-1, and are written in UTF-8.
    if (isNext && !parameters.get('anchor')) return Buffer.from(link[1] as string, 'latin1').toString()
  }
  return /^[\s,]*$/.test(header.slice(position)) ? null : undefined
}
