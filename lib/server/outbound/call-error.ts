/** A reason to give a call up that trying again would not change. */
export class CallError extends Error {
  override name = 'CallError'

  /** The message holds no request data. Secrets are taken out of `quote` before it is shown. */
  constructor(
    readonly code: string,
    message: string,
    readonly quote = '',
  ) {
    super(message)
  }
}
