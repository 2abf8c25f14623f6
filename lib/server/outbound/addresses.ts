import ipaddr from 'ipaddr.js'

/** ipaddr.js calls all that it does not know unicast, such as `::127.0.0.1`. Only this block is handed out. */
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3')
/** How a network with only IPv6 reaches the IPv4 address in the last four bytes. */
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96')
/** Looks public, but on Azure it is the machine's own host. */
const AZURE_PLATFORM = '168.63.129.16'

/** Whether an IP address is an ordinary one on the internet. */
export function isPublicAddress(text: string): boolean {
  if (!ipaddr.isValid(text)) return false
  let address = ipaddr.process(text)
  if (address.kind() === 'ipv6' && address.match(NAT64)) {
    address = ipaddr.fromByteArray(address.toByteArray().slice(-4))
  }
  if (address.range() !== 'unicast') return false
  return address.kind() === 'ipv6' ? address.match(GLOBAL_IPV6) : address.toString() !== AZURE_PLATFORM
}
