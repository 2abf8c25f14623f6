export interface MediaType {
  /** Such as `text/plain`: in lower case, without parameters. Empty when none was declared. */
  essence: string
  charset: string
  isJson: boolean
}

export function parseMediaType(contentType = ''): MediaType {
  const essence = (/^[^;,]*/.exec(contentType)?.[0] ?? '').trim().toLowerCase()
  return {
    essence,
    charset: /;\s*charset="?([^\s";,]+)/i.exec(contentType)?.[1] ?? 'utf-8',
    isJson: /[/+]json$/.test(essence),
  }
}
