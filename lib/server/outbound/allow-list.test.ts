// Pure functions only: nothing here opens a connection.
import { describe, expect, test } from 'vitest'
import { isPublicAddress } from './addresses'
import { createGuard, parseAllowHosts } from './allow-list'

describe('which addresses are public', () => {
  test.each([
    ...['0.0.0.0', '0.1.2.3', '10.0.0.1', '100.64.0.1', '127.0.0.1', '127.255.255.254', '168.63.129.16'],
    ...['169.254.169.254', '172.16.0.1', '172.31.255.255', '192.0.0.192', '192.168.1.1', '198.18.0.1'],
    ...['203.0.113.1', '224.0.0.1', '240.0.0.1', '255.255.255.255'],
    ...['::', '::1', 'fe80::1', 'fe80::1%eth0', 'fec0::1', 'fd00:ec2::254', 'ff02::1', '2001:db8::1', '4000::1'],
    ...['::ffff:127.0.0.1', '::ffff:a00:1', '::7f00:1', '::ffff:0:a00:1', '64:ff9b::a9fe:a9fe', '64:ff9b:1::808:808'],
    ...['2002:7f00:1::', '2001:0:4136:e378:8000:63bf:3fff:fdd2', '', 'example.test'],
  ])('"%s" is not', (address) => expect(isPublicAddress(address)).toBe(false))

  test.each(['8.8.8.8', '172.32.0.1', '100.128.0.1', '2606:4700::1111', '::ffff:8.8.8.8', '64:ff9b::808:808'])(
    '%s is',
    (address) => expect(isPublicAddress(address)).toBe(true),
  )
})

test.each([
  ['ERP.Internal', 'erp.internal', '10.0.0.5', 80, true],
  ['erp.internal', 'erp.internal.', '10.0.0.5', 80, true],
  ['bücher.internal', 'xn--bcher-kva.internal', '10.0.0.5', 80, true],
  ['erp.internal', 'my.erp.internal', '10.0.0.5', 80, false],
  ['erp.internal:8080', 'erp.internal', '10.0.0.5', 8080, true],
  ['erp.internal:8080', 'erp.internal', '10.0.0.5', 80, false],
  ['10.0.0.5', 'erp.internal', '10.0.0.5', 443, true],
  ['10.0.0.5', 'erp.internal', '::ffff:10.0.0.5', 443, true],
  ['10.0.0.5', 'erp.internal', '10.0.0.6', 443, false],
  ['10.0.0.0/8', 'erp.internal', '10.200.0.1', 80, true],
  ['10.0.0.0/8', 'erp.internal', '192.168.0.1', 80, false],
  ['10.0.0.0/8', 'erp.internal', 'fd00::1', 80, false],
  ['FD00::/8', 'erp.internal', 'fd12::1', 80, true],
  ['::1', '[::1]', '::1', 80, true],
  ['[::1]:81', '[::1]', '::1', 81, true],
  ['[::1]:81', '[::1]', '::1', 80, false],
])('the entry %s, for %s at %s port %i, allows: %s', (entry, hostname, address, port, expected) => {
  expect(createGuard([entry])({ hostname, address, port })).toBe(expected)
})

test('the setting is split at commas, and may be empty', () => {
  expect(parseAllowHosts(' a.internal, 10.0.0.0/8 ,')).toEqual(['a.internal', '10.0.0.0/8'])
  expect(parseAllowHosts(undefined)).toEqual([])
})

test.each([
  ...['http://erp.internal', 'erp.internal/path', '*', '*.internal', 'a b', 'a..b', 'user@erp', 'erp?x', '[erp]'],
  ...['erp:0', 'erp:65536', 'erp:http', '10.0.0.0/33', '10/8', '10.1', '10.0.0.256', '010.0.0.1'],
])('the malformed entry %s is refused by name', (entry) => {
  expect(() => parseAllowHosts(`fine.internal,${entry}`)).toThrow(
    `THROUGHLINE_ALLOW_HOSTS has an entry that is not a host: "${entry}"`,
  )
})
