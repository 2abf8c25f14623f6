export const FAILURE_PORT = 'failure'

/** Leaving by one of these is a refusal, which vetoes the joins that the step can no longer reach. */
export function isUnhappyPort(port: string): boolean {
  return port === 'rejected' || port === 'timeout' || port === FAILURE_PORT
}
