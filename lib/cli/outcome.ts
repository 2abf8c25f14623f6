// How a command ends.

export const EXIT = { ok: 0, failed: 1, usage: 2, server: 3, conflict: 4, open: 5 } as const

export type ExitCode = (typeof EXIT)[keyof typeof EXIT]

export interface Outcome {
  exit: ExitCode
  /** What `--json` prints. */
  json: unknown
  /** What is printed otherwise. */
  lines: string[]
}

/** A reason to stop that the user can mend. It is printed without a stack. */
export class CliError extends Error {
  constructor(
    readonly exit: ExitCode,
    readonly code: string,
    message: string,
    /** For `--json`, beside the code and the message. */
    readonly details: object = {},
    /** Printed above the message. */
    readonly lines: string[] = [],
  ) {
    super(message)
  }
}

export function usageError(message: string): CliError {
  return new CliError(EXIT.usage, 'usage', message)
}
