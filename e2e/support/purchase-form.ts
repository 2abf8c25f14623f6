/** A form with line items, a total, and a file that only large totals need. */
export const purchaseFields = [
  { name: 'title', type: 'text', label: 'Title', required: true },
  { name: 'owner', type: 'person', label: 'Budget owner' },
  { name: 'needed', type: 'datetime', label: 'Needed by' },
  { name: 'tags', type: 'choices', label: 'Used for', options: ['Office', 'Travel', 'Events'] },
  {
    name: 'lines',
    type: 'lines',
    label: 'Items',
    required: true,
    fields: [
      { name: 'what', type: 'text', label: 'What', required: true },
      { name: 'count', type: 'number', label: 'Quantity', default: '1' },
      { name: 'price', type: 'money', label: 'Price', currency: 'EUR', required: true },
    ],
  },
  {
    name: 'total',
    type: 'money',
    label: 'Total',
    currency: 'EUR',
    compute: 'sum(form.lines, line => line.count * line.price)',
  },
  {
    name: 'large',
    type: 'section',
    label: 'Large purchases',
    help: 'Above 1,000 euros we need a quote.',
    showIf: 'form.total > 1000',
  },
  { name: 'quote', type: 'file', label: 'Quote', required: true, accept: ['.pdf'] },
]
