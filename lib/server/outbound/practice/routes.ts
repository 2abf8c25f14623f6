import type { Handler } from './call'
import { filing } from './filing'
import { findPurchaseOrders, listCustomers } from './lists'
import { fetchSlowReport } from './slow-report'
import { takeVendorOrder } from './vendor'

export interface Route {
  method: 'GET' | 'POST' | 'PUT'
  /** A `*` at its end stands for an id. */
  path: string
  handle: Handler
}

export const routes: Route[] = [
  { method: 'POST', path: '/orders', handle: filing('PO', 'orderNumber') },
  { method: 'POST', path: '/absences', handle: filing('ABS') },
  { method: 'POST', path: '/accounts', handle: filing('ACC') },
  { method: 'POST', path: '/invoices', handle: filing('INV') },
  { method: 'POST', path: '/payments', handle: filing('PAY') },
  { method: 'POST', path: '/vendor/orders', handle: takeVendorOrder },
  { method: 'GET', path: '/purchase-orders', handle: findPurchaseOrders },
  { method: 'GET', path: '/customers', handle: listCustomers },
  { method: 'PUT', path: '/contacts/*', handle: ({ id, body }) => [200, { ...body, id }] },
  { method: 'GET', path: '/reports/slow', handle: fetchSlowReport },
]
