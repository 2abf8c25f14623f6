// Types only, so that the pages' bundles do not carry a second database client.
import type { Prisma, PrismaClient } from './generated/client'

export type { Note, Prisma, Step, Task, User, Version, Workflow } from './generated/client'

export type Db = PrismaClient
export type Transaction = Prisma.TransactionClient

export function isUniqueViolation(error: unknown): boolean {
  return (error as { code?: unknown } | null)?.code === 'P2002'
}
