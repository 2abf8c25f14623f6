import { expect, test } from 'vitest'
import { identityIn } from './claims'

const read = (token, userInfo = {}, settings = {}) =>
  identityIn({ iss: 'https://id.test', sub: '1', ...token }, userInfo, {
    groupsClaim: 'groups',
    trustsEmail: false,
    ...settings,
  })

test('the word that an address is verified counts only for the address that it came with', () => {
  expect(read({ email: 'boss@acme.test' }, { email: 'me@acme.test', email_verified: true })).toMatchObject({
    email: 'me@acme.test',
    isVerified: true,
  })
  expect(read({ email: 'boss@acme.test' }, { email_verified: true }).isVerified).toBe(false)
})

test('trusting a provider fills in its silence, and does not overrule it', () => {
  const isVerified = (email_verified) =>
    read({ email: 'a@acme.test', email_verified }, {}, { trustsEmail: true }).isVerified
  expect([undefined, true, 'true', false, 'false'].map(isVerified)).toEqual([true, true, true, false, false])
})

test.each([
  ['groups', { groups: ['Sales', 'sales', 7, ''] }],
  ['groups', { groups: 'Sales' }],
  ['realm_access.roles', { realm_access: { roles: ['sales'] } }],
  ['https://acme.test/groups', { 'https://acme.test/groups': ['sales'] }],
])('groups are found under %s in %j', (groupsClaim, token) => {
  expect(read(token, {}, { groupsClaim }).groups).toEqual(['sales'])
})

test('groups that were left out for their number are not taken for none', () => {
  expect(read({ _claim_names: { groups: 'src1' } }).groups).toBeNull()
  expect(read({}).groups).toEqual([])
})
