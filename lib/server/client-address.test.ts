import { expect, test } from 'vitest'
import { clientAddressOf, networkOf } from './client-address'

test.each([
  [0, '192.0.2.1', '127.0.0.1'],
  [1, undefined, '127.0.0.1'],
  [1, 'unknown', '127.0.0.1'],
  [1, '192.0.2.9, 192.0.2.1', '192.0.2.1'],
  [2, '192.0.2.9, 192.0.2.1, 198.51.100.1', '192.0.2.1'],
  [1, '192.0.2.1:5678', '192.0.2.1'],
  [1, '[2001:db8::1]:5678', '2001:db8::1'],
  [1, '2001:db8::1', '2001:db8::1'],
])('behind %i proxies, a call forwarded for %s comes from %s', (proxies, forwarded, address) => {
  const request = { headers: { 'x-forwarded-for': forwarded }, socket: { remoteAddress: '127.0.0.1' } }
  expect(clientAddressOf(request, proxies)).toBe(address)
})

test('one IPv6 network is one client, and so are both spellings of an IPv4 address', () => {
  const addresses = ['2001:db8::1', '2001:DB8::ffff:2', '2001:db8:0:1::1', '192.0.2.1', '::ffff:192.0.2.1', '192.0.2.2']
  const networks = addresses.map(networkOf)
  expect(networks.map((network) => networks.indexOf(network))).toEqual([0, 0, 2, 3, 3, 5])
})
