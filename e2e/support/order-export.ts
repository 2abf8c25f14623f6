// A workflow with every kind of part, for the tests of export and import.
import { action, draw, end, subworkflow } from '../../lib/workflow/testing/draw'

export const rate = (percent) => `export const rate = ${percent}`
const usingRates = {
  kind: 'function',
  config: { code: "import { rate } from 'rates'\nexport const execute = () => rate" },
}

export const taxAdding = (extra) =>
  draw({ rate: usingRates, done: end(`steps.rate + ${extra}`) }, ['start -> rate -> done'], { key: 'tax', name: 'Tax' })

export const invoice = draw({ tax: subworkflow({ key: 'tax' }), done: end('steps.tax') }, ['start -> tax -> done'], {
  key: 'invoice',
  name: 'Invoice',
})

const cleanUp = draw({ done: end() }, ['start -> done'], { key: 'clean-up', name: 'Clean up' })

const order = draw(
  {
    customer: action({ url: undefined, connection: 'crm', operation: 'getCustomer' }),
    invoice: subworkflow(invoice),
    tax: subworkflow({ key: 'tax' }),
    done: end('[steps.customer.body, steps.invoice, steps.tax]'),
  },
  ['start -> customer -> invoice -> tax -> done'],
  { key: 'order', name: 'Order', settings: { onWithdraw: { workflow: 'clean-up' } } },
)

export const orderExport = (baseUrl) => ({
  ...order,
  parts: {
    workflows: { invoice, tax: taxAdding(0), 'clean-up': cleanUp },
    modules: { rates: rate(20) },
    connections: { crm: { title: 'CRM', settings: { kind: 'http', baseUrl, auth: { type: 'bearer' } } } },
    operations: {
      'crm/getCustomer': { id: 'getCustomer', summary: '', method: 'GET', path: '/customer', parameters: [] },
    },
  },
})
