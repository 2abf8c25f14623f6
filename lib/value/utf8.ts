const utf8 = new TextDecoder('utf-8', { fatal: true })

/** Undefined for bytes that are not UTF-8, where a lenient reading would change them unnoticed. */
export function decodeUtf8(bytes: Uint8Array): string | undefined {
  try {
    return utf8.decode(bytes)
  } catch {
    return undefined
  }
}
