// Tells a credential by the name that it is sent under, for a pasted command and an export alike.

const CREDENTIAL =
  /((api|access|subscription|private|secret|auth|functions)_?key|secret|password|passwd|token|authorization|(^|_)(jwt|pwd|sig|signature|auth|cookie|session_?id))$/
/** These tokens say where to go on, not who is asking. */
const PLACE_MARK = /(^|_|next)(page|paging|pagination|next|continuation|cursor|sync|idempotency)_?token$/

/** A bare `key` does not count, since it is as often the name of something. */
export function isCredentialName(name: string): boolean {
  const spelt = name
    .replace(/(?<=[a-z])(?=[A-Z])|[-.:[]/g, '_')
    .replaceAll(']', '')
    .toLowerCase()
  return CREDENTIAL.test(spelt) && !PLACE_MARK.test(spelt)
}
