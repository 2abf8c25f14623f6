// The local service of http3. `POST /100` takes 100 ms over its answer.
import { setTimeout as sleep } from 'node:timers/promises'
import { serveJson } from './serve-json.mjs'

serveJson(async (delayMs, { n }) => {
  if (delayMs) await sleep(Number(delayMs))
  return { n: n + 1 }
})
