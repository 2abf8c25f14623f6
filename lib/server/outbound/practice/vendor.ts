// A vendor who answers later. The URL that they are given is only ever compared, and never called.
import type { Handler } from './call'
import { referenceOf } from './filing'

const ANSWER_AFTER_MS = 2000
const DELIVERY_MS = 7 * 86_400_000

export const takeVendorOrder: Handler = ({ key, body, host, later }) => {
  const { callbackUrl, simulateDecline, simulateSilence } = body
  if (typeof callbackUrl !== 'string') return [422, { message: 'The body needs a "callbackUrl"' }]
  const orderNumber = referenceOf('VO', key)
  const callback = host.findCallback(callbackUrl)
  // No refusal, since the URL in a test of a draft leads nowhere on purpose.
  if (!callback)
    return [202, { orderNumber, message: 'No answer will come: only callbacks of this installation get one.' }]
  if (simulateSilence === true) return [202, { orderNumber }]

  const answer =
    simulateDecline === true
      ? { confirmed: false, deliveryDate: null }
      : { confirmed: true, deliveryDate: new Date(Date.now() + DELIVERY_MS).toISOString().slice(0, 10) }
  if (!later(ANSWER_AFTER_MS, () => callback.answer(answer)))
    return [503, { message: 'The practice vendor has too many orders to answer.' }]
  later(0, () => callback.report({ percent: 50, message: 'The vendor is checking the stock' }))
  return [202, { orderNumber }]
}
