import { Pool } from 'undici'

/** Enough to flood a server, and few enough for the usual limit on open files. */
const CONNECTIONS = 2000

/** Gets a path, or posts a value to it as JSON. It shares the machine with what is measured, so it does little. */
export function callerOf(url, headers = {}) {
  const pool = new Pool(url, { connections: CONNECTIONS })
  const sent = { 'content-type': 'application/json', ...headers }
  return async (path, value = undefined) => {
    const reply = await pool.request({
      method: value ? 'POST' : 'GET',
      path,
      headers: sent,
      body: JSON.stringify(value),
    })
    return { status: reply.statusCode, headers: reply.headers, body: await reply.body.json() }
  }
}

export function requireStarted({ status, body }) {
  if (status !== 200) throw new Error(`A start got ${status}: ${JSON.stringify(body)}`)
}

export function requireAnswer({ status, body }, expected) {
  if (status !== 200 || body.output !== expected)
    throw new Error(`Expected ${expected}, and got ${status}: ${JSON.stringify(body)}`)
}

let lastNumber = 0

/** Each caller begins a run when its last one has ended. No two runs are given the same number. */
export async function keepCalling(callers, run, { ms = Infinity, runs = Infinity, isOver = () => false }) {
  const startedAt = performance.now()
  const times = []
  let begun = 0
  const caller = async () => {
    while (begun++ < runs && performance.now() - startedAt < ms && !isOver()) {
      const calledAt = performance.now()
      await run(++lastNumber)
      times.push(performance.now() - calledAt)
    }
  }
  await Promise.all(Array.from({ length: callers }, caller))
  return { times, perSecond: times.length / ((performance.now() - startedAt) / 1000) }
}
