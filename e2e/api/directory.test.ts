import ExcelJS from 'exceljs'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { approval, draw, end } from '../../lib/workflow/testing/draw'
import { Installation } from '../support/installation'

let studio
let admin

beforeAll(async () => {
  studio = await Installation.launch()
  admin = studio.admin
})
afterAll(() => studio.remove())

const preview = (file) => admin.post('/users/import', file)
const confirm = (file, { confirm }) => admin.send('POST', `/users/import?confirm=${confirm}`, file)
const usersBy = async (query) => (await admin.get(`/users?${query}`)).items

test('an import makes the changes that its preview showed, and no others', async () => {
  const old = await studio.addUser('member', { groups: ['kept'] })
  const file = `Email;Name;Role;Manager;Phone\n${old.email};O'Neil;author;new@import.test;1\nnew@import.test;New;;;2`
  const shown = await preview(file)
  expect(shown).toMatchObject({
    applied: false,
    ignoredColumns: ['Phone'],
    added: [{ row: 3, email: 'new@import.test' }],
    changed: [{ before: { role: 'member' }, after: { role: 'author' } }],
  })
  expect(await usersBy('q=import.test')).toEqual([])

  expect((await confirm(file.replace('New;', 'New;admin'), shown)).body.error.code).toBe('stale_preview')
  expect((await confirm(`${file}\nbad;Bad;;;`, shown)).body.error.message).toContain('Row 4')
  expect(await usersBy('q=import.test')).toEqual([])

  expect((await confirm(file, shown)).body.applied).toBe(true)
  expect(await old.api.get('/me')).toMatchObject({
    name: "O'Neil",
    role: 'author',
    groups: ['kept'],
    manager: { name: 'New' },
  })
  expect(await preview(file)).toMatchObject({ added: [], changed: [], unchanged: 2 })
})

test('5,000 people come from a workbook at once, and can be searched and paged', async () => {
  const workbook = new ExcelJS.Workbook()
  workbook.addWorksheet('Notes').addRow(['Read me'])
  const sheet = workbook.addWorksheet('Staff')
  sheet.addRow(['Email', 'Name', 'Groups', 'Manager'])
  for (let n = 1; n <= 5000; n++) {
    sheet.addRow([`p${n}@many.test`, `Staff ${n}`, `many, team ${n % 50}`, n < 5000 ? `p${n + 1}@many.test` : ''])
  }
  const file = new Uint8Array(await workbook.xlsx.writeBuffer())
  expect((await confirm(file, await preview(file))).body.added).toHaveLength(5000)

  expect(await admin.get('/groups/many')).toMatchObject({ members: 5000 })
  expect(await usersBy('q=STAFF%204999')).toMatchObject([{ manager: { name: 'Staff 5000' }, hasPassword: false }])
  const { next } = await admin.get('/users?group=team%207&limit=60')
  expect(await usersBy(`group=team%207&after=${next}`)).toHaveLength(40)
})

test('a file that cannot be read, or is too large, is refused with the cause', async () => {
  const latin = await admin.send('POST', '/users/import', Buffer.from('Email,Name\na@x.test,José', 'latin1'))
  expect([latin.status, latin.body.error.message]).toEqual([422, expect.stringContaining('CSV UTF-8')])
  expect((await admin.send('POST', '/users/import', Buffer.alloc(6 * 2 ** 20, 'a'))).status).toBe(413)
})

test('whom an import deactivates loses their keys, and their tasks go to their manager', async () => {
  const manager = await studio.addUser()
  const leaver = await studio.addUser('member', { manager: manager.email })
  const file = draw({ ask: approval([leaver.email]) }, ['start -> ask'])
  await admin.publish(file)
  const request = await admin.start(file)
  await leaver.api.taskOn(request)
  expect(await admin.get(`/users/${leaver.id}`)).toMatchObject({ openTasks: 1, successor: { id: manager.id } })

  const csv = `Email,Active\n${leaver.email},no`
  await confirm(csv, await preview(csv))
  await manager.api.answer(request)
  expect(await usersBy('state=deactivated')).toMatchObject([{ id: leaver.id }])
  await admin.send('PATCH', `/users/${leaver.id}`, { active: true })
  expect((await leaver.api.send('GET', '/me')).status).toBe(401)
})

test('a group is made, renamed and deleted, and tells which live workflows name it', async () => {
  const [first, second] = [await studio.addUser(), await studio.addUser()]
  const path = `/groups/${encodeURIComponent('r&d / 100%')}`
  const change = async (body) => (await admin.send('PATCH', path, body)).body
  expect(await change({ add: [first.email, second.email] })).toEqual({ name: 'r&d / 100%', members: 2 })
  const [naming, other] = ['group:R&D / 100%', 'group:r&d / 100% more'].map((group) =>
    draw({ ask: approval([group]) }, ['start -> ask']),
  )
  for (const file of [naming, other]) await admin.publish(file)
  expect((await admin.get(path)).workflows).toEqual([{ key: naming.key, name: naming.name }])

  await admin.send('PATCH', '/groups/taken', { add: [second.email] })
  expect((await change({ name: 'Taken', remove: [first.email] })).error.code).toBe('group_exists')
  expect(await change({ name: 'Research', remove: [second.email] })).toEqual({ name: 'research', members: 1 })
  expect((await admin.get('/groups?q=resea')).items).toEqual([{ name: 'research', members: 1 }])
  expect((await admin.send('DELETE', '/groups/research')).status).toBe(204)
  expect((await first.api.get('/me')).groups).toEqual([])
})

test('a Table names the approver, or all of them, and fails where no row matches', async () => {
  const [lead, chief] = [await studio.addUser(), await studio.addUser()]
  const fileOf = (mode) => {
    const config = {
      inputs: [{ label: 'Amount', type: 'number', value: 'input.amount' }],
      outputs: [{ name: 'approver', type: 'person' }],
      rows: [
        ['> 1000', chief.email],
        ['> 0', lead.email],
      ],
      mode,
    }
    const ask = approval(['{{ steps.who.approver }}'], { rule: 'all' })
    const nodes = { who: { kind: 'table', config }, ask, done: end('steps.who'), none: end('steps.who.error.code') }
    return draw(nodes, ['start -> who -> ask:approved -> done', 'who:failure -> none'])
  }
  const [first, all] = [fileOf('first'), fileOf('all')]
  expect((await admin.run(first, { amount: 0 })).output).toBe('no_match')
  expect((await admin.run(first, { amount: '5' })).output).toBe('type_mismatch')

  const small = await admin.start(first, { amount: 1000 })
  await lead.api.answer(small)
  expect((await admin.settled(small)).output).toEqual({ approver: lead.email, row: 2 })

  await admin.publish(all)
  const large = await admin.start(all, { amount: 1000.01 })
  for (const { api } of [lead, chief]) await api.answer(large)
  expect((await admin.settled(large)).output).toMatchObject({ matches: [{ row: 1 }, { row: 2 }] })
})
