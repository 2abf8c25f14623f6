import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { limits } from '../../limits'
import { findValidLink, PasswordLinks } from '../auth/password-links'
import { openSqlite } from '../db/sqlite'
import { Courier } from './courier'
import { prune } from './prune'
import { toMailRow } from './rows'

const links = new PasswordLinks('https://flows.example.test', 'a secret of sixteen')
const row = (id, hasSmtp = true, kind = 'test') =>
  toMailRow({ id, kind, to: ['ada@example.test'], subject: id, letter: { paragraphs: [] } }, hasSmtp)
let folder
let db

beforeEach(async () => {
  folder = mkdtempSync(join(tmpdir(), 'throughline-mail-'))
  db = (await openSqlite(join(folder, 'test.db'), 'prisma/migrations/sqlite')).db
  await db.$queryRaw`PRAGMA synchronous = OFF`
  vi.useFakeTimers({ toFake: ['Date'] })
})
afterEach(async () => {
  vi.useRealTimers()
  await db.$disconnect()
  rmSync(folder, { recursive: true })
})

test('of two processes one sends a mail, and the other only once its lease has run out', async () => {
  await db.mail.createMany({ data: row('a') })
  const [first, second] = [
    vi.fn(() => new Promise(() => {})),
    vi.fn(async () => ({ verdicts: { 'ada@example.test': 'sent' } })),
  ]
  void new Courier(db, { send: first }, links, 3_600_000).deliver('a')
  await vi.waitFor(() => expect(first).toHaveBeenCalled())
  const other = new Courier(db, { send: second }, links, 3_600_000)
  await other.deliver('a')
  expect(second).not.toHaveBeenCalled()
  vi.setSystemTime(Date.now() + 3_600_000)
  await other.deliver('a')
  expect(await db.mail.findFirst()).toMatchObject({ status: 'sent', attempts: 2 })
})

test('the pauses grow, and after about a day a mail is given up', async () => {
  await db.mail.createMany({ data: row('a') })
  const courier = new Courier(db, { send: async () => ({ verdicts: {}, problem: 'Down' }) }, links, 30_000)
  const pauses = []
  for (let mail = await db.mail.findFirst(); mail.dueAt; mail = await db.mail.findFirst()) {
    pauses.push((mail.dueAt - Date.now()) / 1000)
    vi.setSystemTime(mail.dueAt)
    await courier.deliver('a')
  }
  expect([pauses.slice(0, 4), pauses.at(-1), pauses.length]).toEqual([[0, 2, 4, 8], 900, limits.mail.tries])
  expect(await db.mail.findFirst()).toMatchObject({ status: 'failed', problem: 'Down' })
})

test('only the newest mails are kept, for a time, and none that waits is removed', async () => {
  await db.mail.createMany({ data: [row('waits'), row('a', false, 'email'), row('b', false), row('c', false)] })
  const left = async () => {
    await prune(db, { count: 2, ms: 1000 })
    return (await db.mail.findMany({ orderBy: { number: 'asc' } })).map(({ id }) => id)
  }
  expect(await left()).toEqual(['waits', 'b', 'c'])
  vi.setSystemTime(Date.now() + 1001)
  expect(await left()).toEqual(['waits'])
})

test('a link to set a password expires, and its token is stored nowhere', async () => {
  await db.user.create({ data: { id: 'ada', email: 'ada@example.test', name: 'Ada', role: 'member' } })
  const { id } = await links.issue(db, 'ada', 'reset')
  const token = new URL(links.urlOf(id)).searchParams.get('token')
  expect(JSON.stringify(await db.passwordLink.findMany())).not.toContain(token)
  expect(await findValidLink(db, { id })).not.toBeNull()
  vi.setSystemTime(Date.now() + limits.passwordLinkMs.reset)
  expect(await findValidLink(db, { id })).toBeNull()
})

test('whoever asks for a mail that a round has just taken hears how it went, and it is sent once', async () => {
  await db.mail.createMany({ data: row('a') })
  const send = vi.fn(async () => {
    await new Promise((resolve) => setTimeout(resolve, 50))
    return { verdicts: { 'ada@example.test': 'sent' } }
  })
  const courier = new Courier(db, { send }, links, 30_000)
  void courier.deliver('a')
  await courier.deliver('a')
  expect([(await db.mail.findFirst()).status, send.mock.calls.length]).toEqual(['sent', 1])
})

test('whoever asks for a mail that another process has just taken hears how it went', async () => {
  await db.mail.createMany({ data: row('a') })
  let answer
  const verdicts = new Promise((resolve) => {
    answer = resolve
  })
  const theirs = vi.fn(() => verdicts)
  const ours = vi.fn()
  void new Courier(db, { send: theirs }, links, 3_600_000).deliver('a')
  await vi.waitFor(() => expect(theirs).toHaveBeenCalled(), 10_000)

  const courier = new Courier(db, { send: ours }, links, 3_600_000)
  const heard = courier.seeTried('a').then(() => db.mail.findFirst())
  // This one is in line behind it, so the mail has been found taken by now.
  await courier.deliver('a')
  answer({ verdicts: { 'ada@example.test': 'refused' } })
  expect([(await heard).status, ours.mock.calls.length]).toEqual(['failed', 0])
})
