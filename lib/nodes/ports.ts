export const FAILURE_PORT = 'failure'

/**
 * Leaving by one of these is a refusal, which vetoes the joins that the step can no longer reach.
 * `sent_back` is one because its way back may have steps on it, and no join may go ahead meanwhile.
 */
export function isUnhappyPort(port: string): boolean {
  return port === 'rejected' || port === 'sent_back' || port === 'timeout' || port === FAILURE_PORT
}

/** The edges of a container's `body` port lead to the first nodes inside it. */
export const BODY_PORT = 'body'
