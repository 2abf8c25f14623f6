/** The call was sent and no reply came, so nobody knows whether it took effect. */
export function mayHaveHappened(error: { code: string } | null): boolean {
  return error?.code === 'outcome_unknown'
}
