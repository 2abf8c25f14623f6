// Systems that take a record and give it a number. Nothing is stored: the number follows from the idempotency key.
import { createHash } from 'node:crypto'
import { type Handler, NO_REPLY } from './call'

export function referenceOf(prefix: string, key: string): string {
  return `${prefix}-${createHash('sha256').update(key).digest('hex').slice(0, 8).toUpperCase()}`
}

export function filing(prefix: string, field = 'reference'): Handler {
  return async ({ key, body, host }) => {
    const isOut = body.simulateOutage === true
    if ((isOut || body.simulateLostReply === true) && (await host.countCall(key)) === 1) {
      if (!isOut) return NO_REPLY
      return [503, { message: 'The practice service is simulating an outage. The next attempt will succeed.' }]
    }
    return [201, { [field]: referenceOf(prefix, key), status: 'confirmed' }]
  }
}
