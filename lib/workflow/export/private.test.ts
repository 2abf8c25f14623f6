import { expect, test } from 'vitest'
import { checkWorkflow } from '../../checks'
import { writeJson } from '../../value'
import { action, draw } from '../testing/draw'
import { withoutPrivate, withPrivateOf } from './private'

const calling = (config, more = {}) =>
  draw({ call: { ...action(config), ...more } }, ['start -> call'], { key: 'a', name: 'A' })

test.each([
  { headers: { Authorization: 'Bearer s3cret' } },
  { headers: { 'X-API-Key': 's3cret' } },
  { headers: { 'X-Vault-Token': 's3cret' } },
  { headers: { 'X-Auth-Key': 's3cret' } },
  { headers: { 'X-PagerDuty-Token': 's3cret' } },
  { query: { refresh_token: 's3cret' } },
  { query: { access_token: 's3cret' } },
  { url: 'https://service.example/a?page=1&api_key=s3cret&b={{ input.b }}' },
  { url: 'https://me:s3cret@service.example/' },
  { url: 'https://me@example.test:a@s3cret@service.example/' },
  { url: 'https://s3cret:@service.example/' },
])('the credential in %j is left out, refuses publishing, and returns to its draft', (config) => {
  const draft = calling(config, { pin: { output: { token: 's3cret' } } })
  const shared = withoutPrivate(draft)
  expect(writeJson(shared)).not.toContain('s3cret')
  expect(checkWorkflow(shared).problems).toMatchObject([{ code: 'left_out', node: 'call' }])
  expect(withPrivateOf(draft, shared)).toEqual(draft)
})

test('other settings, and credentials that an expression gives, stay', () => {
  const headers = { Authorization: 'Bearer {{ input.token }}', 'Idempotency-Key': 'a' }
  const url = 'https://service.example:8443?to=me@example.test'
  const draft = calling({ url, headers, query: { pageToken: 'first', key: 'PROJ-1' } })
  expect(withoutPrivate(draft)).toEqual(draft)
})

test('a credential does not return to a call that now goes to another host', () => {
  const headers = { Authorization: 'Bearer s3cret' }
  const moved = withoutPrivate(calling({ headers, url: 'https://elsewhere.example/' }))
  expect(withPrivateOf(calling({ headers }), moved)).toEqual(moved)
})
