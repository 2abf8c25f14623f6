import { expect, test } from 'vitest'
import config from '../../../next.config.mjs'
import { PAGE_BODY_BYTES } from './page-body'

test('the server refuses just those bodies of server actions that Next would', () => {
  expect(config.experimental.serverActions.bodySizeLimit).toBe(PAGE_BODY_BYTES)
})
