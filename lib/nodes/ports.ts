export const FAILURE_PORT = 'failure'

/** Leaving by one of these is a refusal, which vetoes the joins that the step can no longer reach. */
export function isUnhappyPort(port: string): boolean {
  return port === 'rejected' || port === 'timeout' || port === FAILURE_PORT
}

/** The edges of a container's `body` port lead to the first nodes inside it. */
export const BODY_PORT = 'body'
