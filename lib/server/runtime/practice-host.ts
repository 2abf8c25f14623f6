// The practice service's memory and its way back to a request. Both work from any process, and neither uses the network.
import { limits } from '../../limits'
import { tallyTry } from '../db/tally'
import { toLabel } from '../db/text'
import type { PracticeHost } from '../outbound'
import type { CallbackUrls } from './callback-urls'
import type { Dispatcher } from './dispatcher'

const KEY_LENGTH = 200

/** A step's key starts with its request's id, so the tallies of a request start with the name for that id. */
export function practiceTallyOf(key: string): string {
  return `practice ${toLabel(key.slice(0, KEY_LENGTH))}`
}

export function createPracticeHost(dispatcher: Dispatcher, callbackUrls: CallbackUrls): PracticeHost {
  return {
    async countCall(key) {
      return (await tallyTry(dispatcher.backend.db, practiceTallyOf(key), limits.practice.memoryMs)).count
    },
    findCallback(url) {
      const signed = callbackUrls.read(url.slice(url.lastIndexOf('/') + 1))
      if (!signed || url !== callbackUrls.urlOf(signed.requestId, signed.ticket)) return undefined
      const { requestId, ticket } = signed
      // One that comes too late is rejected, which a vendor would ignore too.
      return {
        async report(report) {
          await dispatcher.dispatch(requestId, { type: 'report_progress', ticket, report })
        },
        async answer(body) {
          await dispatcher.dispatch(requestId, { type: 'callback', ticket, body })
        },
      }
    },
  }
}
