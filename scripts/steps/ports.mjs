// Ports for servers that tests start later, or stop and start again. One that the system picked could be given to
// another process in between. So each process takes its ports from a block of its own, below those the system gives out.
import { once } from 'node:events'
import { createServer } from 'node:net'

const FIRST_PORT = 20_000
const BLOCK_SIZE = 200
const BLOCKS = 60

let ownBlock
let portsTried = 0

export async function unusedPort() {
  ownBlock ??= claimBlock()
  const claimed = await ownBlock
  for (let attempt = 1; attempt < BLOCK_SIZE; attempt++) {
    const port = claimed + 1 + (portsTried++ % (BLOCK_SIZE - 1))
    const probe = await tryToListen(port)
    if (!probe) continue
    await once(probe.close(), 'close')
    return port
  }
  throw new Error(`The ${BLOCK_SIZE} ports from ${claimed} on are all in use.`)
}

/** A block belongs to the process that listens on its first port. */
async function claimBlock() {
  for (let offset = 0; offset < BLOCKS; offset++) {
    const port = FIRST_PORT + ((process.pid + offset) % BLOCKS) * BLOCK_SIZE
    if (await tryToListen(port)) return port
  }
  throw new Error('No block of ports is free.')
}

function tryToListen(port) {
  const server = createServer().listen(port, '127.0.0.1').unref()
  return once(server, 'listening').then(
    () => server,
    () => undefined,
  )
}
