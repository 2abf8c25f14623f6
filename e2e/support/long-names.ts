// One of everything that a screen can show, each with the longest name that it may have.
import { action, approval, decision, draw, end, form, script, trigger } from '../../lib/workflow/testing/draw'
import { saveConnection } from './connections'
import { PASSWORD } from './sign-in'

const fill = (text, length) => text.repeat(length).slice(0, length).trim()

const UNBROKEN = fill('Unbroken', 200)
const SPACED = fill('Regional purchasing and supplier review ', 200)
const KEY = fill('longkey', 64)

const fields = [
  { name: fill('longfield', 64), type: 'text', label: UNBROKEN, help: UNBROKEN },
  { name: 'size', type: 'choice', label: SPACED, options: [UNBROKEN, SPACED] },
  { name: 'tags', type: 'choices', label: 'Tags', options: [UNBROKEN, SPACED] },
  { name: 'lines', type: 'lines', label: SPACED, fields: [{ name: 'what', type: 'text', label: UNBROKEN }] },
]
const longValues = { [fields[0].name]: UNBROKEN, size: UNBROKEN, tags: [UNBROKEN], lines: [{ what: UNBROKEN }] }

/** A request of it waits for `person` twice, and has a blocked step. */
function longWorkflow(key, name, person) {
  const port = fill('longport', 64)
  const nodes = {
    start: { ...trigger(fields), name },
    choose: { ...decision({ [port]: 'true' }), name: SPACED },
    ask: { ...approval([person.email], { allowRequester: true }), name },
    tell: { ...form([`group:${UNBROKEN.toLowerCase()}`], { fields: fields.slice(0, 2) }), name: SPACED },
    broken: { ...script(`throw new Error("${UNBROKEN}")`), name },
    call: { ...action({ connection: KEY, url: '/orders' }), name },
    done: { ...end(), name },
  }
  const routes = [
    `start -> choose:${port} -> ask`,
    'choose:default -> done',
    'start -> tell',
    'start -> broken -> call',
  ]
  return draw(nodes, routes, { key, name, description: `${UNBROKEN} ${SPACED}` })
}

export async function addLongNames(studio) {
  const groups = [UNBROKEN, SPACED]
  const address = (start) => `${fill(start, 64)}@${fill('domain', 60)}.example.test`
  const admin = await studio.addUser('admin', { name: UNBROKEN, email: address('admin'), groups, password: PASSWORD })
  const member = await studio.addUser('member', {
    name: SPACED,
    email: address('member'),
    groups,
    manager: admin.email,
    password: PASSWORD,
  })
  const { api } = admin

  const files = [longWorkflow(KEY, UNBROKEN, admin), longWorkflow('spaced', SPACED, member)]
  const settings = { kind: 'http', baseUrl: `https://service.example/${UNBROKEN}` }
  await saveConnection(api, KEY, settings, {}, files)
  await api.send('PUT', `/connections/${KEY}`, { title: UNBROKEN, settings })
  await api.send('PUT', `/modules/${KEY}`, { code: `export const ${UNBROKEN} = 1` })

  const requests = []
  for (const file of files) {
    await api.publish(file)
    const request = await member.api.start(file, longValues, 30)
    await api.post(`/requests/${request.id}/comments`, { text: UNBROKEN })
    requests.push(request)
  }
  await api.post('/keys', { name: fill('Unbroken', 100), scope: 'start', workflows: [KEY] })
  const task = await api.taskOn(requests[0])
  const { body: publicForm } = await api.send('PATCH', `/workflows/${KEY}/public-form`, { isOn: true })
  return { admin, member, files, key: KEY, request: requests[0], task, formToken: publicForm.url.split('/').at(-1) }
}
