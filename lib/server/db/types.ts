// The code is typed against the SQLite client. Only its types are imported, so the pages' bundles carry no client.
import type { Prisma, PrismaClient } from './generated/sqlite/client'

export type {
  BulkStart,
  Connection,
  Note,
  Prisma,
  PublicForm,
  Schedule,
  Step,
  User,
  Version,
  Webhook,
  Workflow,
} from './generated/sqlite/client'

export type Db = PrismaClient
export type Transaction = Prisma.TransactionClient

export function isUniqueViolation(error: unknown): boolean {
  return (error as { code?: unknown } | null)?.code === 'P2002'
}

/** Transactions wait for each other, so under load Prisma's default of two seconds would refuse good work. */
export const transactionOptions = { maxWait: 120_000, timeout: 120_000 }
