import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { openSqlite } from '../db/sqlite'
import { DueTimer } from './timer'

test('overdue requests are woken once each, oldest first, and one that fails holds up no other', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'throughline-timer-'))
  const { db, driver } = await openSqlite(join(folder, 'test.db'), 'prisma/migrations/sqlite')
  await db.$executeRawUnsafe('PRAGMA foreign_keys = OFF')
  const now = new Date()
  const facts = {
    workflowKey: 'w',
    versionNumber: 1,
    requesterId: 'u',
    status: 'running',
    revision: 1,
    createdAt: now,
    updatedAt: now,
  }
  const ids = Array.from({ length: 120 }, (_, index) => `r${index}`)
  await db.request.createMany({ data: ids.map((id, index) => ({ ...facts, id, wakeAt: new Date(1000 - index) })) })

  const woken = []
  const timer = new DueTimer(driver, 'wakeAt', async (id) => {
    if (id === 'r119') throw new Error('broken')
    woken.push(id)
    await db.request.updateMany({ where: { id }, data: { wakeAt: null } })
  })
  onTestFinished(async () => {
    await timer.stop()
    await db.$disconnect()
    rmSync(folder, { recursive: true })
  })
  timer.armFor(Date.now())
  await vi.waitUntil(() => woken.length >= 119, { timeout: 20_000 })
  expect(woken).toEqual(ids.slice(0, -1).reverse())
})
