import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { approval, draw, end, mapper, subworkflow } from '../../lib/workflow/testing/draw'
import { Installation } from '../support/installation'

let studio
let api
let author
beforeAll(async () => {
  studio = await Installation.launch()
  api = studio.admin
  author = await studio.addUser('author')
})
afterAll(() => studio.remove())

const saying = (key, word) => draw({ done: end(`"${word}"`) }, ['start -> done'], { key, name: key })
const callerOf = (child) => draw({ sub: subworkflow(child), done: end('steps.sub') }, ['start -> sub -> done'])
const at = ({ key }, path = '') => `/workflows/${key}${path}`
const keysIn = async (path) => (await api.get(path)).items.map(({ key }) => key)

async function refusal(...call) {
  const { status, body } = await api.send(...call)
  return `${status} ${body.error?.code}`
}

test('the history says who made which version live, and leaves out what changed nothing', async () => {
  const file = saying('history', 'one')
  await api.publish(file)
  await api.publish(saying('history', 'two'))
  await author.api.post(at(file, '/rollback'), { version: 1, note: 'It broke' })
  await api.post(at(file, '/publish'))
  for (const path of ['/publish', '/pause', '/pause']) await api.post(at(file, path))

  const { items } = await api.get(at(file, '/history'))
  expect(items.map(({ kind, version }) => `${kind} ${version}`)).toEqual([
    'paused null',
    'republished 2',
    'rolled_back 1',
    'published 2',
    'published 1',
  ])
  expect(items[2]).toMatchObject({ note: 'It broke', by: { email: author.email } })
})

test('the diff is of any two versions, by default live against draft, and shows a newer sub-workflow', async () => {
  const child = saying('child', 'one')
  const caller = callerOf(child)
  await api.publish(child)
  await api.publish(caller)
  await api.publish(saying('child', 'two'))

  expect(await api.get(at(caller, '/diff'))).toMatchObject({
    from: 1,
    to: 'draft',
    nodes: [],
    parts: [{ before: 'Version 1', after: 'Version 2' }],
  })
  expect((await api.get(at(child, '/diff?from=live&to=1'))).nodes).toMatchObject([
    { change: 'changed', id: 'done', settings: [{ label: 'Output', before: '"two"', after: '"one"' }] },
  ])
  expect(await refusal('GET', at(child, '/diff?from=3'))).toBe('404 not_found')
  expect(await refusal('GET', at(child, '/diff?from=latest'))).toBe('422 invalid_input')
})

test('restoring replaces the draft alone, keeps the pins of nodes that stay, and refuses a stale revision', async () => {
  const file = saying('restored', 'one')
  await api.publish(file)
  await api.publish(saying('restored', 'two'))
  const pin = { output: 7 }
  const { revision } = await api.save(
    draw({ done: { ...end('3'), pin }, more: { ...mapper(), pin } }, [], { key: file.key }),
  )

  expect(await refusal('POST', at(file, '/restore'), { version: 1, revision: revision - 1 })).toBe('412 stale_draft')
  expect(await api.post(at(file, '/restore'), { version: 1, revision })).toMatchObject({ liveVersion: 2 })
  expect((await api.get(at(file))).draft).toEqual({ ...file, nodes: [file.nodes[0], { ...file.nodes[1], pin }] })
})

describe('a paused workflow', () => {
  test('takes no new request, finishes those under way or queued, and answers an earlier Idempotency-Key', async () => {
    const file = draw({ ask: approval([author.email]) }, ['start -> ask'], { settings: { admission: { limit: 1 } } })
    await api.publish(file)
    const once = { 'idempotency-key': 'once' }
    const first = await api.post(at(file, '/requests'), {}, once)
    const queued = await api.start(file)
    expect((await api.post(at(file, '/pause'))).state).toBe('paused')

    expect(await refusal('POST', at(file, '/requests'), {}, { 'idempotency-key': 'new' })).toBe('409 workflow_paused')
    expect((await api.post(at(file, '/requests'), {}, once)).id).toBe(first.id)
    for (const request of [first, queued]) {
      await author.api.answer(request)
      expect((await api.settled(request)).status).toBe('completed')
    }
    expect(await refusal('POST', `/requests/${first.id}/continue`)).toBe('409 workflow_paused')
    expect(await refusal('POST', `/requests/${first.id}/fork`, { step: (await api.steps(first))[1].id })).toBe(
      '409 workflow_paused',
    )

    await api.post(at(file, '/resume'))
    expect((await api.start(file)).status).toBe('running')
  })

  test('stays paused through a publish and an archive, and can still be called', async () => {
    const file = saying('resting', 'one')
    await api.publish(file)
    await api.post(at(file, '/pause'))
    await api.publish(saying('resting', 'two'))
    await api.post(at(file, '/archive'))
    await api.post(at(file, '/unarchive'))
    expect((await api.get('/forms')).items).toContainEqual(expect.objectContaining({ key: file.key, state: 'paused' }))
    expect((await api.run(callerOf(file))).output).toBe('two')
  })
})

test('an archived workflow is out of the lists and cannot change, while its requests and its callers stay', async () => {
  const file = saying('shelved', 'one')
  const caller = callerOf(file)
  const request = await api.run(file)
  await api.publish(caller)
  await api.post(at(file, '/archive'))

  expect([...(await keysIn('/workflows')), ...(await keysIn('/forms'))]).not.toContain(file.key)
  expect(await keysIn('/workflows?state=archived')).toEqual([file.key])
  expect((await api.get('/catalog')).workflows).not.toHaveProperty(file.key)
  for (const call of [
    ['PUT', at(file), saying('shelved', 'two')],
    ['POST', at(file, '/requests')],
    ['POST', at(file, '/publish')],
    ['POST', at(file, '/rollback'), { version: 1 }],
    ['POST', at(file, '/pause')],
  ]) {
    expect(await refusal(...call)).toBe('409 workflow_archived')
  }
  expect((await api.get(`/requests/${request.id}`)).output).toBe('one')
  expect((await api.start(caller, {}, 30)).output).toBe('one')
  expect((await api.send('POST', at(caller, '/publish'))).body.error.problems[0].message).toContain('archived')

  await api.post(at(file, '/unarchive'))
  expect((await api.run(saying('shelved', 'two'))).output).toBe('two')
})

test('a duplicate has the draft alone, under a key of its own, and search finds it', async () => {
  const file = saying('original', 'one')
  await api.publish(file)
  await api.save(saying('original', 'two'))
  const copy = await api.post(at(file, '/duplicate'))
  expect(copy).toMatchObject({ key: 'original-copy', name: 'original (copy)', liveVersion: null })
  expect((await api.get(at(copy))).draft.nodes).toEqual(saying('original', 'two').nodes)
  expect(await refusal('POST', at(file, '/duplicate'), { key: copy.key })).toBe('409 key_taken')
  expect(await keysIn('/workflows?q=(COPY)')).toEqual([copy.key])
})

test('an exported version keeps every digit and no pin, and importing it replaces nothing', async () => {
  const file = draw({ done: { ...end('vars.id'), pin: { output: 'pinned' } } }, ['start -> done'], {
    vars: { id: 'ID' },
  })
  await api.send('PUT', at(file), JSON.stringify(file).replace('"ID"', '9007199254740993'))
  const { hash } = await api.post(at(file, '/publish'))

  const { text, headers } = await api.send('GET', at(file, '/file?version=1'))
  expect(headers.get('content-disposition')).toContain(`${file.key}-v1.json`)
  expect(text).toContain('"id": 9007199254740993')
  expect(text).not.toContain('pinned')
  expect((await api.send('GET', at(file, '/file'))).text).not.toContain('pinned')

  expect(await api.post('/workflows', text)).toMatchObject({ key: `${file.key}-2`, liveVersion: null })
  await api.send('PUT', at(file), text)
  expect(await api.post(at(file, '/publish'))).toMatchObject({ hash, isNew: false })
})
