// The four workloads as DBOS's guide has them: registered workflows whose steps go through `runStep`, under its defaults.
import { DBOS } from '@dbos-inc/dbos-sdk'
import { serveJson } from '../servers/serve-json.mjs'

const { DATABASE_URL, ADDER_URL } = process.env

async function addOne(n) {
  return n + 1
}

async function askAdder(n) {
  const reply = await fetch(ADDER_URL, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ n }),
  })
  return (await reply.json()).n
}

function inSteps(count, step) {
  return async (n) => {
    let value = n
    for (let done = 0; done < count; done++) value = await DBOS.runStep(() => step(value), { name: step.name })
    return value
  }
}

async function loop(n) {
  let sum = 0
  for (let item = n; item < n + 200; item++) sum += await DBOS.runStep(() => addOne(item), { name: addOne.name })
  return sum
}

const workflows = {
  chain10: DBOS.registerWorkflow(inSteps(10, addOne), { name: 'chain10' }),
  script3: DBOS.registerWorkflow(inSteps(3, addOne), { name: 'script3' }),
  http3: DBOS.registerWorkflow(inSteps(3, askAdder), { name: 'http3' }),
  loop200: DBOS.registerWorkflow(loop, { name: 'loop200' }),
}

DBOS.setConfig({ name: 'bench', applicationVersion: '1', systemDatabaseUrl: DATABASE_URL })
await DBOS.launch()
serveJson(async (name, { n }) => {
  const workflow = workflows[name]
  return { output: await workflow(n) }
})
