// Fixed data to read.
import type { Handler } from './call'

const PAGE_SIZE = 10

const purchaseOrders = [
  {
    number: 'PO-1001',
    supplier: 'Alder Furniture',
    lines: [
      { article: 'DESK', quantity: 4, price: 420 },
      { article: 'CHAIR', quantity: 4, price: 180 },
    ],
  },
  {
    number: 'PO-1002',
    supplier: 'Birch Electronics',
    lines: [
      { article: 'MONITOR', quantity: 10, price: 210 },
      { article: 'DOCK', quantity: 10, price: 95 },
    ],
  },
]

const customers = ['Cedar', 'Elm', 'Hazel', 'Larch', 'Maple', 'Rowan']
  .flatMap((tree) => ['Bakery', 'Cycles', 'Freight', 'Studio'].map((trade) => `${tree} ${trade}`))
  .map((name, index) => ({
    id: `C-${101 + index}`,
    name,
    email: `office@${name.toLowerCase().replace(' ', '-')}.example`,
    status: index % 5 === 4 ? 'closed' : 'active',
  }))

export const findPurchaseOrders: Handler = ({ query }) => {
  const wanted = query.get('number')?.trim().toUpperCase()
  return [200, { orders: purchaseOrders.filter(({ number }) => wanted === undefined || number === wanted) }]
}

export const listCustomers: Handler = ({ query }) => {
  const after = query.get('after')
  const start = after === null ? 0 : customers.findIndex(({ id }) => id === after) + 1
  if (after !== null && start === 0) return [400, { message: '"after" must be the "next" of an earlier page' }]
  const page = customers.slice(start, start + PAGE_SIZE)
  const hasMore = start + PAGE_SIZE < customers.length
  return [200, { customers: page, next: hasMore ? (page.at(-1)?.id ?? null) : null }]
}
