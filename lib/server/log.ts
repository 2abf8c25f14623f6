import { pino } from 'pino'

/** An error's message may quote request data, so only its name, code and place are logged. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error }
  const frames = error.stack?.split('\n').filter((line) => /^ {4}at .*:\d+:\d+\)?$/.test(line))
  return { type: error.name, code: (error as { code?: unknown }).code, stack: frames?.join('\n') }
}

export const log = pino({ base: undefined, serializers: { error: describeError } })
