import type { IncomingMessage } from 'node:http'
import { limits } from '../../limits'

/** As next.config.mjs has it for server actions, which are all that a page takes. */
export const PAGE_BODY_BYTES = limits.valueBytes.default

/** Next would read up to its limit first, and then answer 500. The API's routes have limits of their own. */
export function declaresTooMuchForPage({ url = '', headers }: IncomingMessage): boolean {
  return !url.startsWith('/api/') && Number(headers['content-length']) > PAGE_BODY_BYTES
}
