import { readdirSync, readFileSync } from 'node:fs'
import Ajv from 'ajv'
import { expect, test } from 'vitest'
import { kinds } from '../nodes/registry'
import { hashWorkflow } from './hash'
import { workflowJsonSchema } from './json-schema'
import { action, approval, decision, delay, draw, end, forEach, script, trigger } from './testing/draw'

const shipped = JSON.parse(readFileSync('public/workflow.schema.json', 'utf8'))
const validate = new Ajv({ strictTypes: false, validateFormats: false }).compile(shipped)
const faultOf = (file) => (validate(file) ? null : `${validate.errors[0].instancePath} ${validate.errors[0].keyword}`)
const withNode = (node) => draw({ node }, [])

test('the shipped schema is current. If it is not, run `npm run kinds:write`', () => {
  expect(shipped).toEqual(workflowJsonSchema())
  expect(shipped.definitions.node.properties.kind.enum).toEqual([...Object.keys(kinds), 'placeholder'])
})

test('the examples, and the one in the manual, are valid', () => {
  const examples = readdirSync('examples').filter((name) => name.endsWith('.json'))
  const texts = examples.map((name) => readFileSync(`examples/${name}`, 'utf8'))
  const [, inManual] = /```json\n(.*?)```/s.exec(readFileSync('docs/workflow-file.md', 'utf8'))
  for (const text of [...texts, inManual]) expect(faultOf(JSON.parse(text))).toBeNull()
})

test('an export is valid, and its parts are held to the same rules', () => {
  const called = draw({ pause: delay({ duration: 'PT5S' }), each: forEach('[]'), run: script('return 1') }, [])
  const operation = { id: 'list', summary: '', method: 'GET', path: '/', parameters: [] }
  const parts = {
    workflows: { [called.key]: called },
    connections: { crm: { title: 'CRM', settings: { kind: 'http', baseUrl: 'https://crm.example' } } },
    operations: { 'crm/list': { ...operation, reply: { type: 'list', item: { type: 'text' } } } },
  }
  expect(faultOf({ ...withNode(end()), parts })).toBeNull()
  called.nodes[1].config.duration = 5
  expect(faultOf({ ...withNode(end()), parts })).toBe(`/parts/workflows/${called.key}/nodes/1/config/duration type`)
})

test('a $schema key is valid, and no part of the hash', () => {
  const file = withNode(end())
  const named = { $schema: './workflow.schema.json', ...file }
  expect(faultOf(named)).toBeNull()
  expect(hashWorkflow(named)).toBe(hashWorkflow(file))
})

test.each([
  ['an unknown kind', withNode({ kind: 'aproval' }), '/nodes/1/kind enum'],
  ['a misspelt setting', withNode(action({ retires: 2 })), '/nodes/1/config additionalProperties'],
  [
    'a setting of another kind',
    withNode(approval(['a@b.example'], { url: '' })),
    '/nodes/1/config additionalProperties',
  ],
  ['a number in quotes', withNode(action({ retries: '2' })), '/nodes/1/config/retries type'],
  ['a number out of range', withNode(action({ retries: 11 })), '/nodes/1/config/retries maximum'],
  ['a duration in words', withNode(action({ timeout: '30s' })), '/nodes/1/config/timeout pattern'],
  ['a rule without a condition', withNode(decision({ large: undefined })), '/nodes/1/config/rules/0 required'],
  [
    'an unknown type of field',
    withNode(trigger([{ name: 'a', type: 'string' }])),
    '/nodes/1/config/fields/0/type enum',
  ],
  ['a missing config', { ...withNode(end()), nodes: [{ id: 'ask', kind: 'approval' }] }, '/nodes/0 required'],
  ['an edge without an end', { ...withNode(end()), edges: [{ from: 'start' }] }, '/edges/0 required'],
  ['a key with capitals', { ...withNode(end()), key: 'My Flow' }, '/key pattern'],
  ['an unknown choice', { ...withNode(end()), settings: { onError: 'ignore' } }, '/settings/onError enum'],
])('%s is not valid', (_, file, fault) => {
  expect(faultOf(file)).toBe(fault)
})
