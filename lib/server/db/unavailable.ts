// Prisma and the drivers wrap these causes in many ways, but always quote their codes or words.
const SIGNS = [
  /\bSQLITE_(FULL|IOERR|BUSY|CANTOPEN|READONLY)|database or disk is full|disk I\/O error/,
  /\bE(CONNREFUSED|CONNRESET|PIPE|TIMEDOUT|HOSTUNREACH|NOTFOUND|NOSPC)\b/,
  // Prisma: cannot reach, timed out, connection closed, pool exhausted, transaction lost or to be tried again.
  /\bP(1001|1002|1008|1017|2024|2028|2034|2037)\b|DatabaseNotReachable|ConnectionClosed|SocketTimeout/,
  // PostgreSQL: connection errors, out of resources, shutting down or starting, idle in a transaction, read-only.
  /\b(08\d{3}|53\d00|57P0\d|25P03|25006)\b/,
  /Connection terminated|not queryable|timeout exceeded when trying to connect|Query read timeout/,
]

/** Whether the database is unreachable or full, so that the same call may succeed later. */
export function isUnavailable(error: unknown): boolean {
  if (typeof error !== 'object' || error === null) return false
  const { code, kind, originalCode, message, cause, meta } = error as Record<string, unknown>
  // Prisma's messages end with the cause. Above it they may quote a query's arguments, which can hold anything.
  const words = [code, kind, originalCode, String(message).trim().split('\n').at(-1)]
  const inner = [cause, (meta as { driverAdapterError?: unknown } | undefined)?.driverAdapterError]
  return SIGNS.some((sign) => sign.test(words.join(' '))) || inner.some(isUnavailable)
}
