// What the people of the demo company ask for, and what they do about it.
import type { JsonObject } from '../../../value'
import type { ExampleKey } from '../workflows/examples'
import type { Handle } from './people'

/** Somebody answers their task, or the requester says something or withdraws. */
export type Move = { by: Handle; answer: JsonObject } | { comment: string } | { withdraw: string }

export interface Story {
  example: ExampleKey
  by: Handle
  input: JsonObject
  moves: Move[]
}

const DAY_MS = 86_400_000

const approves = (by: Handle, comment = ''): Move => ({ by, answer: { decision: 'approve', comment } })
const rejects = (by: Handle, comment: string): Move => ({ by, answer: { decision: 'reject', comment } })
const sendsBack = (by: Handle, comment: string): Move => ({ by, answer: { decision: 'send_back', comment } })
const fills = (by: Handle, values: JsonObject): Move => ({ by, answer: { values } })

function storyOf(example: ExampleKey): (by: Handle, input: JsonObject, ...moves: Move[]) => Story {
  return (by, input, ...moves) => ({ example, by, input, moves })
}

const purchase = storyOf('purchase-request')
const leave = storyOf('leave-request')
const onboarding = storyOf('employee-onboarding')
const invoice = storyOf('invoice-matching')
const vendorOrder = storyOf('vendor-order')
const sync = storyOf('nightly-sync')
const tour = storyOf('safeguards-tour')

/** From a Monday some weeks away. Three days or more always hold a working day. */
function daysOff(weeksAway: number, days: number): JsonObject {
  const monday = Date.now() + (7 * weeksAway + 1 - new Date().getUTCDay()) * DAY_MS
  const dateOf = (time: number): string => new Date(time).toISOString().slice(0, 10)
  return { firstDay: dateOf(monday), lastDay: dateOf(monday + (days - 1) * DAY_MS) }
}

function monitors(invoiceNumber: string, quantity: number, price: number): JsonObject {
  return { invoiceNumber, orderNumber: 'PO-1002', lines: [{ article: 'MONITOR', quantity, price }] }
}

/** These close, are blocked, or wait for somebody of the demo company. */
export function storiesAmongStaff(): Story[] {
  return [
    vendorOrder('pradeep', { article: 'Printer paper', quantity: 40 }),
    vendorOrder('pradeep', { article: 'Whiteboard', quantity: 2, vendor: 'Declines' }),
    vendorOrder('ivan', { article: 'Network cable', quantity: 25 }),
    purchase('amara', { item: 'Keyboard', amount: 80 }),
    leave('ben', { ...daysOff(3, 5), cover: 'Amara' }, approves('tomas', 'Enjoy the break.')),
    invoice('clara', { invoiceNumber: 'A-2291' }),
    purchase('lena', { item: 'Standing desk', amount: 950, reason: 'Back trouble' }, approves('yuki')),
    onboarding(
      'tomas',
      { name: 'Noor Rahman', jobTitle: 'Account manager', homeAddress: '14 Mill Lane', laptop: 'Light' },
      fills('helen', { staffNumber: '1042' }),
      fills('ivan', { assetTag: 'LT-0412' }),
      fills('tomas', { buddy: 'Amara Eze', plan: 'Two days with sales, and then the first customer visit.' }),
    ),
    purchase('wei', { item: 'Design software', amount: 3600, category: 'Software' }, approves('ivan')),
    leave('lena', { ...daysOff(0, 3), kind: 'Sick leave' }),
    purchase('ben', { item: 'Espresso machine', amount: 4200 }, rejects('tomas', 'The old one can be repaired.')),
    sync('ivan', {}),
    invoice('clara', monitors('B-7730', 10, 219), approves('farid', 'The new price was agreed by phone.')),
    leave(
      'wei',
      daysOff(5, 12),
      sendsBack('yuki', 'The release is in the second week. Could you take only the first?'),
      fills('wei', { kind: 'Holiday', ...daysOff(5, 5) }),
      approves('yuki'),
    ),
    purchase('tomas', { item: 'Trade fair stand', amount: 18_000, category: 'Services' }, approves('farid')),
    purchase('amara', { item: 'Projector', amount: 1400 }, { withdraw: 'We found one in the basement.' }),
    invoice('clara', monitors('B-7741', 14, 210), rejects('farid', 'Only ten were ordered.')),
    leave('amara', { ...daysOff(2, 19), kind: 'Unpaid leave' }, rejects('tomas', 'Not before the audit is over.')),
    purchase('wei', { item: 'Headset', amount: 120 }),
    tour('ivan', { stop: 'Sync block clean-up' }, fills('ivan', { seats: 4 })),
    tour('ivan', { stop: 'Loop protection' }),

    purchase('lena', { item: 'Monitor arm', amount: 140, simulateOutage: true }),
    purchase('ben', { item: 'Meeting table', amount: 2100, simulateOutage: true }, approves('tomas')),
    purchase('helen', { item: 'First-aid kits', amount: 260, simulateOutage: true }),
    invoice('clara', { ...monitors('B-7752', 6, 210), simulateOutage: true }),
    tour('farid', { stop: 'Stall registry: blocked' }),

    purchase('yuki', { item: 'Delivery van', amount: 46_000 }, { comment: 'The offer holds until the month’s end.' }),
    leave('pradeep', daysOff(8, 5)),
    onboarding('yuki', { name: 'Jonas Berg', jobTitle: 'Designer' }, fills('helen', { staffNumber: '1043' })),
  ]
}

/** Started once the admin has joined the demo groups, so that these ask them too. */
export function storiesForAdmin(): Story[] {
  return [
    purchase('amara', { item: 'Two laptops for the trainees', amount: 2600, reason: 'They start next month.' }),
    leave('lena', { ...daysOff(4, 5), cover: 'Wei' }),
    invoice('clara', monitors('B-7768', 10, 235)),
    purchase(
      'helen',
      { item: 'Leadership course', amount: 12_500, category: 'Services', reason: 'For the six new team leads.' },
      { comment: 'The early-booking price ends on Friday.' },
    ),
    onboarding(
      'tomas',
      { name: 'Sofia Marino', jobTitle: 'Engineer', homeAddress: '3 Quay Street', laptop: 'Workstation' },
      fills('helen', { staffNumber: '1044' }),
      fills('ivan', { assetTag: 'LT-0419' }),
    ),
  ]
}

/** Nobody waits for it, since its callback has to time out. */
export const silentVendor = vendorOrder('pradeep', { article: 'Toner', quantity: 12, vendor: 'Stays silent' })
