/** Folders, control characters, and the marks that would make "fdp.exe" read as "exe.pdf". */
const NOT_OF_A_NAME = /^.*[/\\]|[\p{Cc}\p{Bidi_Control}]/gsu

export function fileNameFrom(text: string): string {
  return text.toWellFormed().replace(NOT_OF_A_NAME, '').trim()
}

export function fileTypeFrom(contentType: unknown): string {
  const essence = typeof contentType === 'string' ? contentType.split(';')[0]?.trim().toLowerCase() : undefined
  return essence && /^[\w.+-]{1,127}\/[\w.+-]{1,127}$/.test(essence) ? essence : 'application/octet-stream'
}
